package worktree_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/worktree"
)

func TestAFinderAnswersForNeighboursAsForEachAlone(t *testing.T) {
	home := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(home, "other", ".git"), 0o700))
	root := filepath.Join(home, "project")
	finder := worktree.In(&gate.Request{Call: gate.Call{Session: gate.Session{Root: root}}})
	for _, name := range []string{"notes.txt", "project", "other", "project/a.go", "project/b.go", "other/a.go", "other/b.go", "plain"} {
		path := filepath.Join(home, name)
		wantDir, wantRelated := worktree.Of(root, path)
		dir, related := finder.Of(path)
		assert.Equal(t, wantDir, dir, name)
		assert.Equal(t, wantRelated, related, name)
	}
}
