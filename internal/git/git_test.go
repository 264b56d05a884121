package git_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/testhome"
)

func TestFindFromALinkedWorktree(t *testing.T) {
	h := testhome.New(t, map[string]string{"src/a": ""})
	h.Git("worktree", "add", "--quiet", h.Path("~/linked"))

	repo, ok := git.Find(h.Path("~/linked/src/missing"))
	require.True(t, ok)
	assert.Equal(t, git.Repo{Root: h.Path("~/linked"), Dir: h.Path(".git/worktrees/linked"), Common: h.Path(".git")}, repo)
	assert.Equal(t, []string{h.Root, h.Path("~/linked")}, repo.Worktrees())

	_, ok = git.At(h.Dir)
	assert.False(t, ok)
}

func TestStatusRunsNothingThatTheRepositoryConfigures(t *testing.T) {
	h := testhome.New(t, map[string]string{".gitattributes": "*.txt filter=Spy\n", "same.txt": "1", "edited.txt": "1"})
	spy := "touch " + h.Path("~/ran")
	for _, key := range []string{"filter.Spy.clean", "filter.Spy.process", "core.fsmonitor"} {
		h.Git("config", key, spy)
	}
	h.Git("config", "filter.Spy.required", "true")
	h.Write(map[string]string{"edited.txt": "2"})
	require.NoError(t, os.Chtimes(h.Path("same.txt"), time.Time{}, time.Now().Add(-time.Hour)))
	t.Setenv("GIT_INDEX_FILE", h.Path("~/other-index"))

	repo, _ := git.At(h.Root)
	output, err := repo.Status(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{" M edited.txt"}, git.Fields(output))
	assert.NoFileExists(t, h.Path("~/ran"))
}
