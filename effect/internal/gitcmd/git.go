// Package gitcmd says what a git command would do.
//
// The table describes each subcommand's flags and plain effects. This package
// adds what depends on the repository: what a discard would lose, where a push
// goes, and what an alias stands for.
package gitcmd

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// Table gives access to the descriptions of git's subcommands, such as "git-log".
type Table struct {
	Find  func(name string) *table.Command
	Apply func(*shell.Process, *table.Invocation) word.Stream
}

// State is what the git commands of one call leave for those after them.
type State struct {
	repos map[string]*repository // by top folder
	// piping is the command that [word.Piped] stands for.
	piping *command
}

// A command is one run of git.
type command struct {
	*shell.Process
	state  *State
	global *table.Invocation // the options before the subcommand
	inv    *table.Invocation
}

// Run records what git would do, and returns what it would print.
func (s *State) Run(p *shell.Process, global *table.Invocation, t Table) word.Stream {
	if len(global.Operands) == 0 {
		return word.Text(word.Unknown)
	}
	c := &command{Process: p, state: s, global: global}
	name, start := global.Operands[0], *p
	for _, dir := range global.In(table.Dir) {
		p.Dir = p.Resolve(dir)
	}
	description := t.Find("git-" + name)
	if description == nil {
		return c.alias(&start, name)
	}
	if c.inv = description.Match(global.Rest); c.inv.Help || slices.Equal(global.Rest, []string{"-h"}) {
		return word.Text(word.Unknown)
	}
	c.runConfigured()
	c.Dry = c.inv.Dry
	c.refine(name)

	// Git changes the repository, wherever in it the command runs.
	if c.drop(gate.RepoWrite) {
		c.WriteIn(c.repo().root, c.inv.Detail, c.inv.Remedy)
	}
	output := t.Apply(p, c.inv)
	if known := c.output(name); known != "" {
		return word.Text(known)
	}
	return output
}

// refine follows what the table cannot say of a subcommand.
func (c *command) refine(name string) {
	switch name {
	case "add", "stage":
		c.add()
	case "commit":
		c.commit()
	case "branch", "tag", "symbolic-ref":
		c.ref(name)
	case "checkout":
		c.checkout()
	case "switch":
		c.switchTo(c.inv.Last("--create"))
	case "restore", "reset", "read-tree", "checkout-index":
		c.restore(name)
	case "apply":
		if c.inv.Has("--reverse") && c.inv.Language == table.Patch {
			c.state.Reverse(c.Process)
		}
	case "status", "diff", "diff-index":
		// As in "git diff --quiet || git stash", the call saves if there is anything to save.
		if c.inv.Has("--quiet", "--exit-code", "--porcelain") || name == "status" && c.Captured() {
			c.TrustBranches()
		}
	case "update-ref":
		if c.inv.Has("-d") && slices.Contains(c.inv.Operands, "refs/stash") {
			c.dropStashes(true)
		}
	case "rm":
		c.remove()
	case "clean":
		c.clean()
	case "stash":
		c.stash()
	case "worktree":
		c.worktree()
	case "init", "clone":
		c.create(name)
	case "config":
		c.config()
	case "remote":
		c.remote()
	case "submodule":
		c.submodule()
	case "push", "send-pack":
		c.push()
	}
}

// drop takes a category out of the table's effects, and reports whether it was there.
func (c *command) drop(category gate.Category) bool {
	had := c.inv.Is(category)
	c.inv.Effects = slices.DeleteFunc(slices.Clone(c.inv.Effects), func(e gate.Category) bool { return e == category })
	return had
}

// alias follows a subcommand that the table does not have. start is the process before any -C.
func (c *command) alias(start *shell.Process, name string) word.Stream {
	expansion := c.setting("alias." + strings.ToLower(name))
	if text, isShell := strings.CutPrefix(expansion, "!"); isShell {
		c.Dir = c.repo().root
		return c.Shell(shell.Script{Text: text + ` "$@"`, Argv: append([]string{name}, c.global.Rest...)})
	}
	if expansion == "" {
		c.Run()
		return word.Text(word.Unknown)
	}
	words := strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(expansion))
	return start.Spawn(slices.Concat(c.Argv[:len(c.Argv)-len(c.global.Rest)-1], words, c.global.Rest)...)
}

// output returns what a subcommand prints, where later commands often depend on it.
func (c *command) output(name string) string {
	inv := c.inv
	ofHead := slices.Equal(inv.Operands, []string{"HEAD"})
	switch {
	case name == "rev-parse" && inv.Has("--show-toplevel"):
		return c.repo().root + "\n"
	case name == "rev-parse" && inv.Has("--git-dir", "--git-common-dir", "--absolute-git-dir"):
		return c.repo().gitDir() + "\n"
	case name == "rev-parse" && inv.Has("--git-path") && len(inv.Operands) == 1:
		return c.repo().gitDir() + "/" + inv.Operands[0] + "\n"
	case name == "branch" && inv.Has("--show-current"), name == "rev-parse" && inv.Has("--abbrev-ref") && ofHead,
		name == "symbolic-ref" && inv.Has("--short") && ofHead:
		return c.branch() + "\n"
	case (name == "diff" || name == "archive") && c.Captured() && !inv.Has("--no-index"):
		c.state.piping = c
		return word.Piped
	case name == "ls-files" && c.Captured() && !inv.Has("-d", "--deleted"):
		return c.listing() + "\n"
	case (name == "show" || name == "cat-file") && slices.ContainsFunc(inv.Operands, func(o string) bool { return strings.Contains(o, ":") }):
		return word.Committed
	}
	return ""
}

// ref follows the subcommands that list refs, or make one if they are given a name.
func (c *command) ref(name string) {
	operands := c.inv.Operands
	switch {
	case name == "symbolic-ref" && (len(operands) > 1 || c.inv.Has("-d", "--delete")):
		c.repo().branch = word.Unknown
	case name == "symbolic-ref" || len(operands) == 0 || c.inv.Has("--list") && !c.inv.Is(gate.RepoWrite):
		return
	case name == "tag":
		c.repo().tags = append(c.repo().tags, operands[0])
	case c.inv.Has("--move") && (len(operands) == 1 || operands[0] == c.branch()):
		c.repo().branch = operands[len(operands)-1]
	}
	c.inv.Effects = []gate.Category{gate.RepoWrite}
}
