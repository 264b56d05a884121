package program

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// transfer follows rsync and scp, whose operands may be on other machines.
func transfer(p *shell.Process, inv *table.Invocation) word.Stream {
	output := Apply(p, inv)
	if len(inv.Operands) == 0 {
		return output
	}
	for _, operand := range inv.Operands {
		if host, isRemote := remoteSide(operand); isRemote && inv.Dry {
			p.Add(gate.Effect{Category: gate.Network})
		} else if isRemote {
			p.Add(gate.Effect{Category: gate.Remote, Remote: host})
		}
	}
	sources, target := inv.Operands[:len(inv.Operands)-1], inv.Operands[len(inv.Operands)-1]
	_, uploads := remoteSide(target)
	for _, source := range sources {
		_, downloads := remoteSide(source)
		switch {
		case downloads && !uploads:
			p.Write(p.Landing(source[strings.IndexByte(source, ':')+1:], target, len(sources) > 1), word.Text(word.Fetched))
		case !downloads && uploads:
			p.Read(source)
		case !downloads:
			mirror(p, inv, source, target)
		}
	}
	return output
}

// rclone follows rclone, whose copies name their two sides as rsync's do.
func rclone(p *shell.Process, inv *table.Invocation) word.Stream {
	if inv.Subcommand() == "copy" {
		return transfer(p, inv)
	}
	return Apply(p, inv)
}

func remoteSide(operand string) (host string, isRemote bool) {
	before, _, hasColon := strings.Cut(operand, ":")
	if !hasColon || strings.Contains(before, "/") || filepath.VolumeName(operand) != "" {
		return "", false
	}
	return ledger.HostOf(operand), true
}

// mirror follows a local copy, which with --delete removes what the source lacks.
func mirror(p *shell.Process, inv *table.Invocation, source, target string) {
	from := p.Resolve(source)
	isDir := word.Known(from) && p.Files.Stat(from).Kind == view.Dir
	if !strings.HasSuffix(source, "/") {
		target = p.Landing(source, target, isDir)
	}
	if inv.Has("--delete", "--delete-excluded") {
		excluded, spared := inv.All("--exclude"), !inv.Has("--delete-excluded")
		p.Remove(p.Find(ledger.Search{Root: target, Test: func(v ledger.Visit) (bool, bool) {
			rel := strings.TrimPrefix(strings.TrimPrefix(v.Path, strings.TrimSuffix(target, "/")), "/")
			if slices.ContainsFunc(excluded, func(pattern string) bool {
				pattern = strings.Trim(pattern, "/")
				return word.Match(pattern, rel) || word.Match(pattern, filepath.Base(rel))
			}) {
				return !spared, false
			}
			return v.Depth > 0 && !p.Exists(source+"/"+rel), true
		}}), ledger.Recursive)
	}
	if inv.Has("--remove-source-files") {
		p.Move(source, target)
	} else {
		p.Copy(source, target)
	}
}

// dd follows dd, whose files are given as if=FILE and of=FILE.
func dd(p *shell.Process, inv *table.Invocation) word.Stream {
	content, target := p.Stdin, ""
	for _, operand := range inv.Operands {
		switch key, file, _ := strings.Cut(operand, "="); key {
		case "if":
			content = p.Read(file)
		case "of":
			target = file
		}
	}
	output := word.Text(word.Blur(content.Peek()))
	if target == "" {
		return output
	}
	p.Write(target, output)
	return word.Stream{}
}
