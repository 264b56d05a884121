package gitcmd

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// discard records that c would throw away the selected files, if that loses any.
func (c *command) discard(verb string, files []loss.Query) {
	r := c.repo()
	if c.Dry || c.Guest || c.IsScratch(r.root) {
		return
	}
	e := gate.Effect{Category: gate.Destructive}
	if !word.Known(r.root) && c.Via == "" {
		e.Detail, e.Remedy = "would discard changes in a repository that cannot be known beforehand", "Name its folder: git -C FOLDER ..."
		c.Add(e)
	}
	if r.disk != nil && slices.ContainsFunc(files, func(q loss.Query) bool { return c.Judge(&e, verb, q) }) {
		c.Add(e)
	}
}

// overwrite records that c would put committed content in place of the paths, or of the whole worktree.
func (c *command) overwrite(kinds loss.Kind, pathspecs []string) {
	if c.inv.Has("--pathspec-from-file") {
		pathspecs = nil
	}
	for _, pathspec := range pathspecs {
		c.WriteIfGuarded(pathspec)
	}
	c.discard("discard", c.selection(kinds, pathspecs))
}

func (c *command) checkout() {
	inv := c.inv
	operands := inv.Operands
	commits := inv.Dashes
	if commits < 0 {
		commits = min(1, len(operands))
		if commits == 1 && inv.Last("-b") == "" && c.isPath(operands[0]) {
			commits = 0
		}
	}
	switch {
	case commits == len(operands) && !inv.Has("--pathspec-from-file"):
		c.switchTo(inv.Last("-b"))
	case inv.Has("--ours"):
	case commits == 0:
		c.overwrite(loss.Unstaged, operands)
	default:
		c.overwrite(loss.Edited, operands[commits:])
	}
}

// isPath reports whether git would take the first operand of a checkout for a path.
func (c *command) isPath(operand string) bool {
	if strings.HasPrefix(operand, ":") || strings.Contains(operand, "*") || strings.Contains(operand, word.Found) {
		return true
	}
	return c.Exists(operand) && (strings.HasPrefix(operand, ".") || c.fullName(operand) == "")
}

// switchTo follows a change of branch, to the new one if it is named.
func (c *command) switchTo(created string) {
	inv, r := c.inv, c.repo()
	if inv.Has("--force") {
		c.overwrite(loss.Edited, nil)
	}
	switch {
	case created != "":
		r.branch = created
	case inv.Has("--detach", "--track"), len(inv.Operands) > 0 && strings.ContainsAny(inv.Operands[0], "@~^"), slices.Contains(inv.Operands, "-"):
		r.branch = word.Unknown
	case len(inv.Operands) > 0 && inv.Operands[0] != "HEAD":
		r.branch = inv.Operands[0]
	}
}

// restore follows the other subcommands that write committed content over the worktree.
func (c *command) restore(name string) {
	if name == "reset" || name == "read-tree" || c.inv.Has("--staged") {
		c.unstage()
	}
	switch inv := c.inv; {
	case name == "reset" && inv.Has("--hard"), name == "read-tree" && inv.Has("--reset") && inv.Has("-u"):
		c.overwrite(loss.Edited, nil)
	case name == "checkout-index" && inv.Has("--force") && !inv.Has("--prefix"):
		c.overwrite(loss.Unstaged, inv.Operands)
	case name != "restore", inv.Has("--ours"), len(inv.Operands) == 0 && !inv.Has("--pathspec-from-file"):
	case !inv.Has("--staged"):
		c.overwrite(loss.Unstaged, inv.Operands)
	case inv.Has("--worktree"):
		c.overwrite(loss.Edited, inv.Operands)
	}
}

// remove follows git rm, which refuses to lose edits unless it is forced.
func (c *command) remove() {
	if c.inv.Has("--cached") || c.Dry {
		c.unstage()
		return
	}
	for _, pathspec := range c.inv.Operands {
		path := c.Locate(pathspec)
		if word.Known(path) && c.Files.Stat(path).Kind == view.File && c.Reach(pathspec) == 0 {
			c.Remove(pathspec, 0)
			continue
		}
		c.WriteIfGuarded(pathspec)
		if c.inv.Has("--force") {
			c.discard("delete", c.selection(loss.Edited, []string{pathspec}))
		}
	}
}

func (c *command) clean() {
	inv := c.inv
	if !inv.Has("--force") && c.setting("clean.requireforce") == "" {
		return
	}
	kinds := loss.Untracked
	if inv.Has("-x") {
		kinds |= loss.Ignored
	} else if inv.Has("-X") {
		kinds = loss.Ignored
	}
	pathspecs := inv.Operands
	if len(pathspecs) == 0 {
		pathspecs = []string{"."}
	}
	files := c.selection(kinds, pathspecs)
	for i, q := range files {
		files[i].Loose = !inv.Has("-d") && len(inv.Operands) == 0
		files[i].Only = func(path string) bool {
			// With -X, a pattern adds to what is ignored and so to what goes.
			return q.Only(path) && (kinds == loss.Ignored || !c.isExcluded(path, inv.All("--exclude")))
		}
	}
	c.discard("delete", files)
}

// isExcluded reports whether one of the gitignore patterns matches path or a folder above it.
func (c *command) isExcluded(path string, patterns []string) bool {
	for root := c.repo().root; len(path) > len(root); path = filepath.Dir(path) {
		if slices.ContainsFunc(patterns, func(pattern string) bool {
			pattern = strings.Trim(pattern, "/")
			return word.Match(pattern, filepath.Base(path)) || word.Match(pattern, filepath.ToSlash(path[len(root)+1:]))
		}) {
			return true
		}
	}
	return false
}
