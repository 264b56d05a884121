package gitcmd

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/git"
)

// A repository is a worktree as the call's earlier commands would leave it.
type repository struct {
	root string
	// disk is the worktree as it is now. It is nil for one that the call makes, or that is not there.
	disk *git.Repo

	branch   string // that the call has switched to
	tags     []string
	settings map[string]string // that the call has made
	stored   map[string]string // read when first needed
	answers  map[string]string // that git has given
	applied  bool              // the latest stash is in the worktree too
}

// repo returns the repository that c works on.
func (c *command) repo() *repository {
	dir := c.Dir
	if tree := cmp.Or(c.global.Last("--work-tree"), c.Getenv("GIT_WORK_TREE")); tree != "" {
		dir = c.Resolve(tree)
	} else if gitDir := cmp.Or(c.global.Last("--git-dir"), c.Getenv("GIT_DIR")); gitDir != "" && c.Resolve(gitDir) != filepath.Join(dir, ".git") {
		dir = c.Resolve(gitDir)
	}
	return c.repoAt(c.topOf(dir))
}

// topOf returns the top of the worktree that holds dir, or else dir.
func (c *command) topOf(dir string) string {
	if !word.Known(dir) || c.Guest || c.Files.Stat(dir).Kind == view.Absent {
		return dir
	}
	for top := dir; ; top = filepath.Dir(top) {
		if c.Files.Stat(filepath.Join(top, ".git")).Kind != view.Absent {
			return top
		} else if top == filepath.Dir(top) {
			return dir
		}
	}
}

func (c *command) repoAt(root string) *repository {
	if r := c.state.repos[root]; r != nil {
		return r
	}
	r := &repository{root: root, settings: map[string]string{}, answers: map[string]string{}}
	if dotGit := filepath.Join(root, ".git"); word.Known(root) && !c.Guest && c.Files.Stat(dotGit).Origin == dotGit {
		if disk, ok := git.At(root); ok {
			r.disk = &disk
		}
	}
	if c.state.repos == nil {
		c.state.repos = map[string]*repository{}
	}
	c.state.repos[root] = r
	return r
}

func (r *repository) gitDir() string {
	if r.disk != nil {
		return r.disk.Common
	}
	return r.root + "/.git"
}

// ask returns what a read-only git command prints, or "" if it fails.
func (c *command) ask(args ...string) string {
	r := c.repo()
	if r.disk == nil {
		return ""
	}
	question := strings.Join(args, " ")
	if _, asked := r.answers[question]; !asked {
		output, _ := r.disk.Output(c.Context, args...) // Git says no by failing.
		r.answers[question] = strings.TrimSpace(string(output))
	}
	return r.answers[question]
}

// branch returns the branch that would be checked out, which may be unknown.
func (c *command) branch() string {
	r := c.repo()
	if r.branch == "" && r.disk != nil {
		head := c.Files.Open(filepath.Join(r.disk.Dir, "HEAD")).String()
		if name, ok := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/"); ok && name != ".invalid" {
			return name
		}
		return cmp.Or(c.ask("symbolic-ref", "--quiet", "--short", "HEAD"), word.Unknown)
	}
	return cmp.Or(r.branch, word.Unknown)
}

// fullName returns the ref that a name stands for now, such as "refs/tags/v1", or "".
func (c *command) fullName(name string) string {
	if !word.Known(name) {
		return ""
	}
	return c.ask("rev-parse", "--quiet", "--verify", "--symbolic-full-name", "--end-of-options", name)
}
