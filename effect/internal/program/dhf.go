package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/builtin"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// dhf follows the guard's own command. No policy can describe it otherwise.
func (r *Runner) dhf(p *shell.Process) word.Stream {
	p.Program = "dhf"
	inv := builtin.Command("dhf").Match(p.Argv[1:])
	path := p.Argv[0]
	isOurs := (path == "dhf" || path == r.CLI) && p.Via == "" && !p.Guest
	if _, changed := p.Assigned("PATH"); changed && !strings.Contains(path, "/") {
		isOurs = false
	}
	switch {
	case inv.Help:
		inv.Zone = ""
	case inv.Zone == "" && len(inv.Operands) > 0 && !word.Known(inv.Operands[0]) && inv.Commands[len(inv.Commands)-1].Verbs != nil:
		inv.Zone, inv.Detail = gate.Protected, "may be a dhf command that only a person may run"
	}
	if inv.Zone == "" {
		if isOurs {
			p.Add(gate.Effect{Category: gate.Read, Own: true})
		} else if path != "dhf" && path != r.CLI {
			p.Run()
		}
	}
	if inv.Help {
		return word.Text(word.Unknown)
	}
	output := Apply(p, inv)
	if at := slices.Index(p.Argv, "--"); inv.Subcommand() == "verify" && len(inv.Operands) > 0 {
		check := inv.Operands
		if at >= 0 && inv.Dashes == 0 {
			check = p.Argv[at+1:]
		}
		if len(check) == 1 { // One word is shell text.
			return p.Shell(shell.Script{Text: check[0]})
		}
		return p.Spawn(check...)
	}
	return output
}
