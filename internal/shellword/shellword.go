// Package shellword writes words so that a shell reads them as text.
package shellword

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Join returns words as a command line that a shell splits into the same words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		// Quote fails only on NUL, which no argument can hold.
		quoted[i], _ = syntax.Quote(strings.ReplaceAll(word, "\x00", ""), syntax.LangBash)
	}
	return strings.Join(quoted, " ")
}

// In returns a command line that runs the shell text command in dir.
func In(dir, command string) string { return Join("cd", dir) + " && " + command }
