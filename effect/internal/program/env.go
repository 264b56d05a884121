package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// env follows env and printenv, which with no operand print the whole environment.
func env(p *shell.Process, inv *table.Invocation) word.Stream {
	if len(inv.Values) == 0 {
		return word.Text(word.Environment)
	}
	argv := append(inv.In(table.Wrapped), inv.Rest...)
	switch {
	case len(argv) > 0 && inv.Has("--split-string"):
		return p.Spawn(slices.Concat([]string{"env"}, strings.Fields(argv[0]), argv[1:])...)
	case len(argv) > 0 && argv[0] == "-":
		return p.Spawn(slices.Concat([]string{"env", "-i"}, argv[1:])...)
	}
	for _, name := range inv.All("--unset") {
		p.Setenv(name, "")
	}
	if inv.Has("--ignore-environment") {
		for _, entry := range p.Session.Env {
			if name, _, _ := strings.Cut(entry, "="); name != "HOME" { // Programs still find the home.
				p.Setenv(name, "")
			}
		}
	}
	return Apply(p, inv)
}
