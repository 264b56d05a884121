package program

import (
	"cmp"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// tar follows tar, whose mode decides what its archive and operands are.
func (r *Runner) tar(p *shell.Process, inv *table.Invocation) word.Stream {
	if args := p.Argv[1:]; len(args) > 0 && !strings.HasPrefix(args[0], "-") { // As in "tar czf".
		letters := strings.ReplaceAll(args[0], "f", "")
		if letters != args[0] {
			letters += "f"
		}
		inv = inv.Commands[0].Match(append([]string{"-" + letters}, args[1:]...))
	}
	for _, command := range inv.In(table.Shell) {
		p.Shell(shell.Script{Text: command})
	}
	archive, dir := cmp.Or(inv.Last("--file"), "-"), cmp.Or(inv.Last("--directory"), ".")
	content := p.Stdin
	switch {
	case inv.Has("--create", "--append", "--update", "--delete"):
		if archive != "-" {
			p.Write(archive, word.Text(word.Unknown))
		}
		p.Dir = p.Resolve(dir)
		for _, member := range inv.Operands {
			if p.Read(member); inv.Has("--remove-files") {
				p.Remove(member, ledger.Recursive)
			}
		}
		return word.Text(word.Unknown)
	case archive != "-":
		content = p.Read(archive)
	}
	if inv.Has("--extract") && !inv.Has("--to-stdout") {
		p.WriteIn(dir, "", "")
		p.Unpack(dir, content)
		if archive == "-" && len(inv.Operands) == 0 && !inv.Has("-k", "--keep-old-files", "--skip-old-files") {
			r.git.Extract(p, dir)
		}
	}
	return word.Text(word.Blur(content.Peek()))
}
