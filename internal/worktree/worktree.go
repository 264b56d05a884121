// Package worktree finds the worktree that a path of an agent session lies in.
package worktree

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
)

// Of returns the worktree that holds path, for a session in root: root or
// another worktree of its repository, or else an unrelated repository, or else "".
func Of(root, path string) (dir string, related bool) {
	var unrelated string
	for repo, ok := git.Find(path); ok && repo.Root != root; repo, ok = git.Find(filepath.Dir(repo.Root)) {
		if home, ok := git.Find(root); ok && home.Common == repo.Common && home.Root != repo.Root {
			return repo.Root, true
		}
		unrelated = cmp.Or(unrelated, repo.Root)
		if filepath.Dir(repo.Root) == repo.Root {
			break
		}
	}
	if _, ok := realpath.Below(root, path); ok {
		return root, true
	}
	return unrelated, false
}

// A Finder is [Of] for the paths of one call, which may add worktrees of its own.
type Finder struct {
	root  string
	added []string
	// folders spares the files of one folder a search each.
	folders map[string]place
}

type place struct {
	dir     string
	related bool
}

// In returns the finder for req.
func In(req *gate.Request) *Finder {
	f := &Finder{root: req.Root}
	for i := range req.Effects {
		if e := &req.Effects[i]; Adds(e) {
			f.added = append(f.added, e.Path)
		}
	}
	return f
}

// Of returns the worktree that holds path once the call has run.
func (f *Finder) Of(path string) (dir string, related bool) {
	if dir := f.Added(path); dir != "" {
		return dir, true
	}
	if _, isTop := git.At(path); isTop || path == f.root {
		return Of(f.root, path)
	}
	folder := filepath.Dir(path)
	found, ok := f.folders[folder]
	if !ok {
		found.dir, found.related = Of(f.root, folder)
		if f.folders == nil {
			f.folders = map[string]place{}
		}
		f.folders[folder] = found
	}
	return found.dir, found.related
}

// Added returns the worktree that the call adds and that holds path, or "".
func (f *Finder) Added(path string) string {
	for _, dir := range f.added {
		if _, ok := realpath.Below(dir, path); ok {
			return dir
		}
	}
	return ""
}

// Adds reports whether e is the checkout of a new worktree at its path.
func Adds(e *gate.Effect) bool {
	if e.Program != "git" || e.Access != gate.Writes || e.Path == "" {
		return false
	}
	i := slices.Index(e.Args, "worktree")
	return i >= 0 && i+1 < len(e.Args) && e.Args[i+1] == "add"
}
