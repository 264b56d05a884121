package program

import (
	"slices"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// grep follows a search, which reads a credential file only if it names one.
func grep(p *shell.Process, inv *table.Invocation) word.Stream {
	output := Apply(p, inv)
	roots := inv.In(table.Read)
	for _, pattern := range inv.All("--include", "--glob", "--iglob") {
		for _, root := range roots {
			p.ReadMatching(root, pattern)
		}
		if roots == nil && inv.Prints == table.Lines {
			p.ReadMatching(".", pattern)
		}
	}
	return output
}

// sed follows sed, whose -i takes the next word for a suffix on macOS.
func sed(p *shell.Process, inv *table.Invocation) word.Stream {
	if at := slices.Index(p.Argv, "-i"); at >= 0 && at+1 < len(p.Argv) && (p.Argv[at+1] == "" || p.Argv[at+1] == ".bak") {
		inv = inv.Commands[0].Match(slices.Concat(p.Argv[1:at+1], p.Argv[at+2:]))
	}
	return Apply(p, inv)
}
