package loss

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Worktree is what git reports of a worktree, and what the call's earlier
// commands would have made safe since.
type Worktree struct {
	repo    git.Repo
	changes []Loss // sorted by path
	asked   bool
	saves
}

// saves is immutable, so that a copy is a checkpoint.
type saves struct {
	added, committed, stashed *batch
}

// A batch is a stack of sets of files.
type batch struct {
	before *batch
	files  []Query
}

// Worktree returns the state of repo.
func (j *Judge) Worktree(repo git.Repo) *Worktree {
	if j.worktrees[repo.Root] == nil {
		if j.worktrees == nil {
			j.worktrees = map[string]*Worktree{}
		}
		j.worktrees[repo.Root] = &Worktree{repo: repo}
	}
	return j.worktrees[repo.Root]
}

// Checkpoint returns a function whose calls take back what is noted from now on
// and note it again, in turn.
func (w *Worktree) Checkpoint() (toggle func()) {
	other := w.saves
	return func() { w.saves, other = other, w.saves }
}

// Add notes that the files would be staged.
func (w *Worktree) Add(files ...Query) { w.added = &batch{w.added, files} }

// Unstage notes that what the call has staged may be taken out again.
func (w *Worktree) Unstage() { w.added = nil }

// Commit notes that what is staged would be committed.
func (w *Worktree) Commit() {
	for ; w.added != nil; w.added = w.added.before {
		w.committed = &batch{w.committed, w.added.files}
	}
	w.committed = &batch{w.committed, []Query{{Path: w.repo.Root, Kinds: Staged}}}
}

// Stash notes that the files would be set aside.
func (w *Worktree) Stash(files ...Query) { w.stashed = &batch{w.stashed, files} }

// Unstash notes that the latest stash would be taken back. It returns the files
// that the call itself put there, and false if the stash is older than the call.
func (w *Worktree) Unstash() ([]Query, bool) {
	latest := w.stashed
	if latest == nil {
		return nil, false
	}
	w.stashed = latest.before
	return latest.files, true
}

// saved returns the kinds of change to a file that would be safe by now from a threat to those kinds.
func (w *Worktree) saved(path string, threat Kind) Kind {
	kinds := w.committed.kindsOf(path) | w.stashed.kindsOf(path)
	if threat&Staged == 0 { // It leaves the index alone.
		kinds |= w.added.kindsOf(path)
	}
	return kinds
}

func (b *batch) kindsOf(path string) (kinds Kind) {
	for ; b != nil; b = b.before {
		for _, q := range b.files {
			if _, inside := realpath.Below(q.Path, path); inside && q.selects(path) {
				kinds |= q.Kinds
			}
		}
	}
	return kinds
}

// changesAt returns the changes at and below path. A folder that git does not
// look into is one change.
func (w *Worktree) changesAt(ctx context.Context, path string) ([]Loss, error) {
	if err := w.ask(ctx); err != nil {
		return nil, err
	}
	search := func(path string) (int, bool) {
		return slices.BinarySearchFunc(w.changes, path, func(c Loss, path string) int { return comparePaths(c.Path, path) })
	}
	for parent := path; len(parent) > len(w.repo.Root); parent = filepath.Dir(parent) {
		if i, found := search(parent); found {
			return []Loss{{path, w.changes[i].Kind}}, nil
		}
	}
	first, _ := search(path + string(filepath.Separator))
	end, _ := search(path + string(filepath.Separator+1))
	return w.changes[first:end], nil
}

func (w *Worktree) ask(ctx context.Context) error {
	if w.asked {
		return nil
	}
	output, err := w.repo.Status(ctx, "--untracked-files=normal", "--ignored=matching")
	if err != nil {
		return err
	}
	for _, line := range git.Fields(output) {
		if kind := kindOf(line[0], line[1]); kind != 0 {
			w.changes = append(w.changes, Loss{filepath.Join(w.repo.Root, line[len("XY "):]), kind})
		}
	}
	slices.SortFunc(w.changes, func(a, b Loss) int { return comparePaths(a.Path, b.Path) })
	w.asked = true
	return nil
}

// comparePaths ignores letter case on the systems whose disks usually do, where SRC is src.
func comparePaths(a, b string) int {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		a, b = strings.ToLower(a), strings.ToLower(b)
	}
	return strings.Compare(a, b)
}

// kindOf reads the two letters of git status. A deleted file has nothing to lose.
func kindOf(index, worktree byte) Kind {
	switch index {
	case '?':
		return Untracked
	case '!':
		return Ignored
	}
	var kind Kind
	if index != ' ' && index != 'D' {
		kind |= Staged
	}
	if worktree != ' ' && worktree != 'D' {
		kind |= Unstaged
	}
	return kind
}
