package conventions_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestTheManualsCodeCompiles vets each whole program in the manual. Any other
// block must be an excerpt of a Go file here, which the build compiles.
func TestTheManualsCodeCompiles(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(top, "docs", "*.md"))
	require.NoError(t, err)
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var compiled []string
	for _, s := range sources(t) {
		compiled = append(compiled, squeeze(s.text))
	}

	fence := regexp.MustCompile("(?ms)^ *```go\r?\n(.*?)^ *```")
	for _, page := range append(pages, filepath.Join(top, "README.md")) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for i, match := range fence.FindAllStringSubmatch(string(text), -1) {
			t.Run(fmt.Sprint(filepath.Base(page), "/", i+1), func(t *testing.T) {
				if code := match[1]; strings.HasPrefix(code, "package ") {
					vet(t, code)
				} else {
					excerpt := squeeze(code)
					found := slices.ContainsFunc(compiled, func(file string) bool { return strings.Contains(file, excerpt) })
					assert.True(t, found, "no Go file holds this; quote an example, or add it to excerpts_test.go:\n%s", code)
				}
			})
		}
	}
}

// vet type-checks a program against this checkout.
func vet(t *testing.T, program string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, []byte(program), 0o644))
	cmd := exec.CommandContext(t.Context(), "go", "vet", file)
	cmd.Dir = top
	out, err := cmd.CombinedOutput()
	assert.NoError(t, err, "%s", out)
}
