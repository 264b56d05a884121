package program

import (
	"slices"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// runShell follows sh and its kin, whose -c and -s change what the operands are.
func runShell(p *shell.Process, inv *table.Invocation) word.Stream {
	argv := slices.Concat(inv.Operands, inv.Rest)
	var script shell.Script
	switch {
	case inv.Has("-n"):
		for _, file := range argv {
			p.Name(file)
		}
		return word.Stream{}
	case inv.Has("-c") && len(argv) > 0:
		script.Text, script.Argv = argv[0], argv[1:]
	case inv.Has("-s") || len(argv) == 0:
		script.Text, script.Stored = p.Load("-")
		script.Argv, p.Stdin = append([]string{p.Program}, argv...), word.Stream{}
	default:
		script.Text, script.Stored = p.Load(argv[0])
		script.Argv = argv
	}
	for _, option := range []string{"-e", "-u"} {
		if inv.Has(option) {
			script.Options = append(script.Options, option)
		}
	}
	return p.Shell(script)
}
