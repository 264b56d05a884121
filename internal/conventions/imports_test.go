package conventions_test

import (
	"go/ast"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// programs are the hook, the command and the examples, with the packages that serve only them.
var programs = []string{"hook", "cmd", "examples", "internal/cli", "internal/hookenv", "internal/replay"}

func TestGateNeedsOnlyTheStandardLibrary(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", module+"/gate").Output()
	require.NoError(t, err)
	assert.Equal(t, []string{module + "/internal/text", module + "/gate"}, strings.Fields(string(out)))
}

func TestWhoMayImport(t *testing.T) {
	for _, s := range sources(t) {
		for _, imported := range s.imports() {
			switch {
			case strings.HasPrefix(imported, "github.com/google/cel-go"), strings.HasPrefix(imported, "cel.dev/"):
				assert.True(t, s.in("tier"), "%s imports CEL", s.path)
			case imported == module, imported == module+"/internal/hookenv":
				assert.True(t, s.isTest() || s.in(programs...), "%s imports %s", s.path, imported)
			}
		}
	}
}

func TestOnlyProgramsReadOurVariables(t *testing.T) {
	// The installer audits hosts' settings for them, and the PostgreSQL tests have their own.
	readers := append([]string{"internal/install", "internal/pgtest"}, programs...)
	// They are listed for those who watch for a change of them.
	const watcher = "internal/vocabulary"
	for _, s := range sources(t) {
		if s.isTest() || s.in(readers...) || s.in(watcher) {
			continue
		}
		for node := range ast.Preorder(s.File) {
			if literal, ok := node.(*ast.BasicLit); ok {
				assert.False(t, strings.HasPrefix(literal.Value[1:], "DHF_"), "%s names %s", s.path, literal.Value)
			}
		}
	}
}

func TestTheLibraryReplacesNoModule(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(top, "go.mod"))
	require.NoError(t, err)
	assert.NotRegexp(t, `(?m)^replace\b`, string(text))
}
