// Package gitcmd says what a git command would do.
package gitcmd

import (
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// Table gives access to the descriptions of git's subcommands, such as "git-log".
type Table struct {
	Find  func(name string) *table.Command
	Apply func(*shell.Process, *table.Invocation) word.Stream
}

// State is what the git commands of one call leave for those after them.
type State struct{}

// Run records what git would do, and returns what it would print.
func (s *State) Run(p *shell.Process, inv *table.Invocation, t Table) word.Stream {
	for _, dir := range inv.In(table.Dir) {
		p.Dir = p.Resolve(dir)
	}
	if len(inv.Operands) == 0 {
		return word.Text(word.Unknown)
	}
	if command := t.Find("git-" + inv.Operands[0]); command != nil {
		return t.Apply(p, command.Match(inv.Rest))
	}
	p.Run()
	return word.Text(word.Unknown)
}
