// Package git answers questions about a repository without running any program
// that the repository configures.
package git

import (
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Repo is one worktree of a repository.
type Repo struct {
	// Root is the top folder of the worktree.
	Root string
	// Dir holds the worktree's own state, such as HEAD and the index.
	Dir string
	// Common holds what all worktrees share, such as config, hooks and refs.
	Common string
}

// Find returns the worktree that holds the resolved path. It starts no process.
func Find(path string) (Repo, bool) {
	for {
		if repo, ok := At(path); ok {
			return repo, true
		}
		parent := filepath.Dir(path)
		if parent == path {
			return Repo{}, false
		}
		path = parent
	}
}

// At returns the worktree whose top folder is root.
func At(root string) (Repo, bool) {
	dir := filepath.Join(root, ".git")
	info, err := os.Stat(dir)
	switch {
	case err != nil:
		return Repo{}, false
	case info.IsDir():
		dir = realpath.Resolver(realpath.Readlink).Join(root, ".git")
		return Repo{Root: root, Dir: dir, Common: dir}, true
	}
	dir, ok := pointer(dir, "gitdir: ")
	if !ok {
		return Repo{}, false
	}
	common, ok := pointer(filepath.Join(dir, "commondir"), "")
	if !ok {
		common = dir
	}
	return Repo{Root: root, Dir: dir, Common: common}, true
}

// Worktrees returns the top folders of all the repository's worktrees.
func (r Repo) Worktrees() []string {
	var roots []string
	if filepath.Base(r.Common) == ".git" {
		roots = append(roots, filepath.Dir(r.Common))
	}
	linked, _ := os.ReadDir(filepath.Join(r.Common, "worktrees")) // Most repositories have none.
	for _, entry := range linked {
		if dotGit, ok := pointer(filepath.Join(r.Common, "worktrees", entry.Name(), "gitdir"), ""); ok {
			roots = append(roots, filepath.Dir(dotGit))
		}
	}
	return roots
}

// HooksPath returns the folder that the repository's own config file names as
// core.hooksPath, or "". It is asked for on every write, so it starts no process.
func (r Repo) HooksPath(home string) string {
	var dir string
	for line := range strings.Lines(contents(filepath.Join(r.Common, "config"))) {
		if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), "hooksPath") {
			dir = strings.Trim(strings.TrimSpace(value), `"`)
		}
	}
	if dir == "" {
		return ""
	}
	return realpath.Resolver(realpath.Readlink).Join(realpath.Start(home, r.Root, dir))
}

// pointer reads one of the files in which git names another path.
func pointer(file, prefix string) (string, bool) {
	target, ok := strings.CutPrefix(strings.TrimSpace(contents(file)), prefix)
	if !ok || target == "" {
		return "", false
	}
	return realpath.Resolver(realpath.Readlink).Join(filepath.Dir(file), target), true
}

// contents returns the text of a regular file, and "" for anything else.
func contents(file string) string {
	data, _ := disk.Read(file, math.MaxInt32) // Git cannot read it either.
	return string(data)
}
