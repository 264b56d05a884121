// Package testhome gives tests a throw-away home with a git project in it.
package testhome

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/playground"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Home is a temporary home folder. Its paths are free of symbolic links.
type Home struct {
	// Dir is the home, and Root the project in it.
	Dir, Root string

	tb testing.TB
}

// New returns a home whose project has the given files committed on main.
// Files are as for [Home.Write].
func New(tb testing.TB, committed map[string]string) *Home {
	tb.Helper()
	dir := filepath.Join(realpath.Of(tb.TempDir()), "home")
	h := &Home{Dir: dir, Root: filepath.Join(dir, "project"), tb: tb}
	require.NoError(tb, os.MkdirAll(h.Root, 0o755))
	h.Write(committed)
	h.Git("init", "--quiet", "--initial-branch=main")
	h.Git("add", "--all")
	h.Git("commit", "--quiet", "--allow-empty", "--message=Start")
	return h
}

// Path returns the path of name, which is absolute, starts with "~/", or is
// relative to the project.
func (h *Home) Path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		return filepath.Join(h.Dir, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(h.Root, name)
}

// Write writes files by name. The content "-> NAME" makes a link to NAME.
func (h *Home) Write(files map[string]string) {
	h.tb.Helper()
	for name, content := range files {
		path := h.Path(name)
		require.NoError(h.tb, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			require.NoError(h.tb, os.Symlink(h.Path(target), path))
		} else {
			require.NoError(h.tb, os.WriteFile(path, []byte(content), 0o644))
		}
	}
}

// Git runs git in the project, and returns what it prints.
func (h *Home) Git(args ...string) string {
	h.tb.Helper()
	output, err := playground.Git(h.tb.Context(), h.Root, args...)
	require.NoError(h.tb, err)
	return output
}

// Env returns an environment with nothing but the home and the search path.
func (h *Home) Env() []string { return []string{"HOME=" + h.Dir, "PATH=" + os.Getenv("PATH")} }

// Session returns a session at the top of the project, in phase p.
func (h *Home) Session(p gate.Phase) gate.Session {
	return gate.Session{ID: "session-1", Dir: h.Root, Root: h.Root, Home: h.Dir, Env: h.Env(), Phase: p}
}
