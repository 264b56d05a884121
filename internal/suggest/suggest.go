// Package suggest helps with misspelled names.
package suggest

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/dhfgate/dhf/internal/text"
)

// Instead returns the end of a message about an unknown word: the choice that
// was probably meant, or else all of them.
func Instead[S ~string](word S, choices []S) string {
	const longestTypo = 64
	typed := strings.ToLower(text.Cut(string(word), longestTypo))
	names := make([]string, len(choices))
	best, bestDistance := "", len(typed)/3+2
	for i, choice := range choices {
		names[i] = string(choice)
		if distance := levenshtein.ComputeDistance(typed, strings.ToLower(names[i])); distance < bestDistance {
			best, bestDistance = names[i], distance
		}
	}
	if best != "" {
		return "did you mean " + strconv.Quote(best) + "?"
	}
	return "use one of: " + strings.Join(names, ", ")
}
