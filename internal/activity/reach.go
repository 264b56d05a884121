package activity

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/worktree"
)

// anywhere is the path in the mark of a call that may change any file.
const anywhere = "."

// reach returns the paths that a call may change, by worktree.
func reach(req *gate.Request) map[string][]string {
	var paths map[string][]string
	add := func(dir, path string) {
		if paths == nil {
			paths = map[string][]string{}
		}
		paths[dir] = append(paths[dir], path)
	}
	runsIn := map[string]bool{}
	worktrees := worktree.In(req)
	name := func(path string) {
		if dir, _ := worktrees.Of(path); dir != "" {
			path, _ = realpath.Below(dir, path)
			add(dir, cmp.Or(filepath.ToSlash(path), anywhere))
		}
	}
	for i := range req.Effects {
		switch e := &req.Effects[i]; {
		case worktree.Adds(e): // A checkout is nobody's work.
		case e.Zone == gate.Scratch && e.Changes() && worktrees.Added(e.Path) != "":
			name(e.Path) // Scratch only until the worktree is there.
		case !mayChange(e), e.Path == "" && req.Command == "" && onlyLooks(req.Tool):
		case e.Path == "" || e.Program == "git" && strings.Contains(filepath.ToSlash(e.Path)+"/", "/.git/"):
			runsIn[cmp.Or(e.Dir, req.Dir)] = true
		case e.Zone != gate.Scratch:
			name(e.Path)
		}
	}
	if len(runsIn) > 0 && req.Command == "" {
		for _, dir := range mentioned(req) {
			runsIn[dir] = true
		}
	}
	for place := range runsIn {
		dir, related := worktrees.Of(place)
		if !related {
			dir = req.Root // Code that runs from elsewhere can still reach the root.
		}
		add(dir, anywhere)
	}
	return paths
}

// mentioned returns the worktrees whose paths a tool's input holds. A tool that
// nobody described may well write there.
func mentioned(req *gate.Request) []string {
	repo, ok := git.Find(req.Root)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(repo.Worktrees(), func(dir string) bool { return !bytes.Contains(req.Input, []byte(dir)) })
}
