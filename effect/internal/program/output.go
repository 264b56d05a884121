package program

import (
	"path"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// output returns what the program prints, and writes to its files.
func (a *application) output() word.Stream {
	inputs := a.inputs
	if inputs == nil {
		inputs = []word.Stream{a.Stdin}
	}
	input := word.Concat(inputs...)
	switch inv := a.inv; {
	case inv.Prints == table.Input:
		return input
	case inv.Prints == table.Summary:
		return word.Text(word.Unknown)
	case inv.Prints == table.Names, inv.Prints == table.Paths:
		return a.listing()
	case inv.Prints == table.Cache: // Any cache is as good as another, unless the call says where it is.
		return word.Text(word.At(inv.In(table.Name), 0, a.Home("~/.cache/"+a.Program+"/"+word.Unknown)) + "\n")
	case inv.Prints == table.Token:
		return word.Text(word.Token)
	case inv.Prints == table.Setup:
		return word.Text(word.Setup)
	case inv.Prints == table.Decoded:
		return word.Text(word.Blur(input.Peek(), word.Fetched))
	case inv.Prints == table.Downloaded, a.fetches, inv.Is(gate.Remote),
		inv.Is(gate.Network) && !inv.Is(gate.Run) && !inv.Is(gate.RepoWrite):
		return word.Text(word.Fetched)
	case inv.Prints == table.Lines && (input.Has(word.Found) || input.Has(word.Environment)):
		return input // Some of the lines are taken as all of them.
	case len(inv.Effects) == 1 && inv.Is(gate.Read): // A filter shows what it is given.
		return word.Text(word.Blur(input.Peek()))
	}
	return unknownOutput(a.Process)
}

// listing returns the output of a program that prints the names of files.
func (a *application) listing() word.Stream {
	if !a.Captured() {
		return word.Text(word.Unknown)
	}
	roots, depth := a.inv.In(table.Name), 0
	if roots == nil {
		roots, depth = []string{"."}, 1
	}
	var lines strings.Builder
	for _, root := range roots {
		search := ledger.Search{Root: root, Names: []string{path.Base(root)}}
		switch {
		case a.inv.Prints == table.Paths:
			search.Test = func(v ledger.Visit) (bool, bool) { return v.Kind == view.File, path.Base(v.Path) != ".git" }
		case depth == 0 && !a.inv.Has("-d") && a.Files.Stat(a.Resolve(root)).Kind == view.Dir:
			return word.Text(word.Unknown) // Names without their folder.
		default:
			search.Test = func(v ledger.Visit) (bool, bool) {
				return v.Depth == depth && (depth == 0 || path.Base(v.Path)[0] != '.'), v.Depth < depth
			}
		}
		lines.WriteString(a.Find(search) + "\n")
	}
	return word.Text(lines.String())
}

// unknownOutput returns the output of a program that nothing is known of.
func unknownOutput(p *shell.Process) word.Stream {
	if p.Stdin.Has(word.Fetched) {
		return word.Text(word.Fetched)
	}
	return word.Text(word.Unknown)
}
