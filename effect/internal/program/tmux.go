package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// tmux follows each of the commands that ";" separates, and the keys that they type.
func tmux(p *shell.Process, inv *table.Invocation) word.Stream {
	description := inv.Commands[0]
	for args := p.Argv[1:]; ; {
		end := slices.Index(args, ";")
		if end < 0 {
			return tmuxCommand(*p, description.Match(args))
		}
		tmuxCommand(*p, description.Match(args[:end]))
		args = args[end+1:]
	}
}

func tmuxCommand(p shell.Process, inv *table.Invocation) word.Stream {
	if len(inv.Rest) > 0 { // Several words run without a shell.
		for i, v := range inv.Values {
			if v.Role == table.Shell {
				inv.Values[i].Role = table.Wrapped
			}
		}
	}
	if inv.Subcommand() == "send-keys" {
		// The pane may hold another program than a shell, so text that does not parse is no error.
		p.Shell(shell.Script{Text: typed(inv.Operands), Stored: true})
	}
	return Apply(&p, inv)
}

// typed returns the text that the keys spell.
func typed(keys []string) string {
	var text strings.Builder
	for _, key := range keys {
		switch {
		case key == "Space" || key == "Tab":
			key = " "
		case strings.EqualFold(key, "Enter") || key == "Escape" || len(key) == len("C-m") && strings.HasPrefix(key, "C-"):
			key = "\n"
		}
		text.WriteString(key)
	}
	return text.String()
}
