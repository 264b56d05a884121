package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// xargs follows the command that xargs builds from its input.
func xargs(p *shell.Process, inv *table.Invocation) word.Stream {
	// Past this many lines, following each is no better than not knowing them.
	const maxLines = 500
	input := p.Stdin
	if file := inv.Last("--arg-file"); file != "" {
		input = p.Read(file)
	}
	command := slices.Concat(inv.Operands, inv.Rest)
	if at := slices.Index(command, ":::"); at >= 0 { // The arguments of parallel.
		command, input = command[:at], word.Text(strings.Join(command[at+1:], "\n"))
	}
	if p.Program == "parallel" && len(command) == 1 {
		command = strings.Fields(command[0])
	}
	if len(command) == 0 {
		command = []string{"echo"}
	}
	placeholder := inv.Last("-I", "--replace")
	if placeholder == "" && (inv.Has("--replace") || p.Program == "parallel" && strings.Contains(strings.Join(command, " "), "{}")) {
		placeholder = "{}"
	}
	text := input.String()
	items := strings.Fields(text)
	if placeholder != "" || inv.Has("--null", "--delimiter") {
		items = strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	}
	if len(items) > maxLines {
		items = []string{word.Blur(text)}
	}
	p.Stdin, p.Sweeping = word.Stream{}, !word.Known(text)
	p.Conceal(items, input)
	if placeholder == "" {
		return p.Spawn(append(command, items...)...)
	}
	var printed []word.Stream
	for _, item := range items {
		printed = append(printed, p.Spawn(replaceIn(command, placeholder, item)...))
	}
	return word.Concat(printed...)
}
