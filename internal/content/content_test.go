//go:build unix

package content_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/content"
	"github.com/dhfgate/dhf/internal/realpath"
)

const (
	folder = `mkdir src && echo one >src/a && echo two >b && echo '*.log' >.gitignore`
	repo   = folder + ` && git init -q && git add -A && git commit -qm first`
	nested = ` && mkdir lib && (cd lib && ` + repo + `)`
	// sly changes b but not its size, inode or modification time.
	sly = `touch -r b ../time && echo TWO >b && touch -r ../time b`
)

func sh(t *testing.T, dir, script string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com",
		"GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
}

func worktree(t *testing.T, setup string) string {
	t.Helper()
	dir := realpath.Of(t.TempDir())
	sh(t, dir, "mkdir w && cd w && "+setup)
	return filepath.Join(dir, "w")
}

func scan(t *testing.T, root string, known content.Snapshot) content.Snapshot {
	t.Helper()
	snapshot, err := content.Scan(t.Context(), root, filepath.Join(root, "state"), known)
	require.NoError(t, err)
	decoded, ok := content.Decode(snapshot.Encode())
	require.True(t, ok)
	require.Equal(t, snapshot.Encode(), decoded.Encode())
	return decoded
}

func TestChanges(t *testing.T) {
	for name, test := range map[string]struct {
		setup, edit string
		want        []string
	}{
		"an edit":                  {repo, `echo more >>src/a`, []string{"src/a"}},
		"a rename":                 {repo, `mv b c`, []string{"b", "c"}},
		"an odd name":              {repo, `touch "$(printf 'x\ty\nz')"`, []string{"x\ty\nz"}},
		"the executable bit":       {repo, `chmod +x b`, []string{"b"}},
		"a link's target":          {repo + ` && ln -s b l`, `ln -sf c l`, []string{"l"}},
		"a file becomes a folder":  {repo, `rm b && mkdir b && touch b/c`, []string{"b", "b/c"}},
		"a folder becomes a file":  {repo, `rm -r src && touch src`, []string{"src", "src/a"}},
		"same size and time":       {repo, sly, []string{"b"}},
		"assume-unchanged":         {repo + ` && git update-index --assume-unchanged b`, sly, []string{"b"}},
		"skip-worktree":            {repo + ` && git update-index --skip-worktree b`, sly, []string{"b"}},
		"git distrusts ctime":      {repo + ` && git config core.trustctime false`, sly, []string{"b"}},
		"tracked though ignored":   {repo + ` && touch x.log && git add -f x.log`, `echo 1 >x.log`, []string{"x.log"}},
		"no repository":            {folder, sly, []string{"b"}},
		"a stray .git":             {folder + ` && mkdir .git`, sly, []string{"b"}},
		"a nested repository":      {repo + nested, `touch lib/new lib/x.log`, []string{"lib/new"}},
		"a repository in a folder": {folder + nested, `touch lib/new lib/x.log`, []string{"lib/new"}},
		"a submodule":              {repo + nested + ` && git submodule -q add ./lib && git submodule -q absorbgitdirs`, `cd lib && echo TWO >b`, []string{"lib/b"}},
		"a large file":             {repo + ` && dd of=big bs=1 seek=70000000 count=0 && touch -r b big`, `echo x | dd of=big conv=notrunc && touch -r b big`, []string{"big"}},

		"a commit":               {setup: repo + ` && echo more >>b && touch new && rm src/a`, edit: `git add -A && git commit -qm second`},
		"a commit that converts": {setup: repo + ` && echo '* text=auto' >.gitattributes && printf 'x\r\n' >b`, edit: `git add -A && git commit -qm second`},
		"a stash and back":       {setup: repo + ` && echo more >>b`, edit: `git stash -q && git stash pop -q`},
		"an undone edit":         {setup: repo, edit: `echo TWO >b && echo two >b`},
		"an ignored file":        {setup: repo, edit: `touch x.log`},
		"the excluded folder":    {setup: repo, edit: `mkdir state && touch state/x`},
		"a linked worktree":      {setup: repo, edit: `git worktree add -q inner && touch inner/x`},
		"caches and pipes":       {setup: folder, edit: `mkdir node_modules target && touch node_modules/x target/CACHEDIR.TAG && mkfifo pipe`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := worktree(t, test.setup)
			time.Sleep(2 * content.Tick) // Lets the hashes be kept, which is the harder case.
			before := scan(t, root, content.Snapshot{})
			sh(t, root, test.edit)
			after := scan(t, root, before)

			var got []string
			for _, change := range after.Since(before) {
				got = append(got, change.Path)
			}
			assert.Equal(t, test.want, got)
			assert.Equal(t, test.want == nil, before.Digest() == after.Digest())
			assert.Equal(t, after.Digest(), scan(t, root, content.Snapshot{}).Digest(), "what was known made a difference")
		})
	}
}

func TestRootBelowTheTop(t *testing.T) {
	root := worktree(t, repo+` && touch src/x.log`)
	changes := scan(t, filepath.Join(root, "src"), content.Snapshot{}).Since(content.Snapshot{})
	assert.Equal(t, []content.Change{{Path: "a", Created: true}}, changes)
}

func TestScanRunsAndWritesNothing(t *testing.T) {
	root := worktree(t, repo+nested+`
		for r in . lib; do (cd $r
			git config core.fsmonitor "touch $PWD/../ran; true"
			git config filter.f.clean "touch $PWD/../ran; cat"
			echo '* filter=f' >.gitattributes && echo more >>b
		) done
		touch ../mark`)
	scan(t, root, content.Snapshot{})
	sh(t, root, `test -z "$(find .. -newer ../mark)"`)
}

func TestScanEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := content.Scan(ctx, worktree(t, folder), "", content.Snapshot{})
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzDecode(f *testing.F) {
	snapshot, err := content.Scan(f.Context(), realpath.Of(f.TempDir()), "", content.Snapshot{})
	require.NoError(f, err)
	f.Add(snapshot.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if snapshot, ok := content.Decode(data); ok {
			assert.Len(t, snapshot.Encode(), len(data))
		}
	})
}
