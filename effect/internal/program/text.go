package program

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/secret"
)

// grep follows a search, which reads a credential file only if it names one.
func grep(p *shell.Process, inv *table.Invocation) word.Stream {
	output := Apply(p, inv)
	if output.Has(word.Environment) && !p.Captured() && !inv.Has("-v", "-o") && slices.ContainsFunc(slices.Concat(inv.Operands, inv.All("--regexp")), namesToken) {
		return word.Text(word.Token)
	}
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

// namesToken reports whether a pattern picks out variables that are named like tokens.
func namesToken(pattern string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToUpper(pattern), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }), secret.IsTokenName)
}

// sed follows sed, whose -i takes the next word for a suffix on macOS.
func sed(p *shell.Process, inv *table.Invocation) word.Stream {
	if at := slices.Index(p.Argv, "-i"); at >= 0 && at+1 < len(p.Argv) && (p.Argv[at+1] == "" || p.Argv[at+1] == ".bak") {
		inv = inv.Commands[0].Match(slices.Concat(p.Argv[1:at+1], p.Argv[at+2:]))
	}
	return Apply(p, inv)
}

// patch follows patch, which can take back uncommitted edits.
func (r *Runner) patch(p *shell.Process, inv *table.Invocation) word.Stream {
	if inv.Has("-R", "--reverse") && !inv.Dry && inv.In(table.Script) == nil {
		r.git.Reverse(p)
	}
	return Apply(p, inv)
}

// split follows split and csplit, which write files whose names start with a prefix.
func split(p *shell.Process, inv *table.Invocation) word.Stream {
	prefix := cmp.Or(inv.Last("--prefix"), "x")
	if p.Program == "split" {
		prefix = word.At(inv.Operands, 1, prefix)
	}
	output := Apply(p, inv)
	p.Write(prefix+word.Unknown, output)
	return output
}
