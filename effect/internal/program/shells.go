package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/recipe"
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

// runMake follows the plain recipes of the targets.
func runMake(p *shell.Process, inv *table.Invocation) word.Stream {
	for _, dir := range inv.In(table.Dir) {
		p.Dir = p.Resolve(dir)
	}
	if inv.Dry {
		return word.Text(word.Unknown)
	}
	p.Run()
	var targets []string
	variables := map[string]string{}
	for _, operand := range inv.Operands {
		if name, value, ok := strings.Cut(operand, "="); ok {
			variables[name] = value
			p.Setenv(name, value)
		} else if strings.Trim(operand, "0123456789") != "" && word.Known(operand) { // Not the value of -j.
			targets = append(targets, operand)
		}
	}
	files := append(inv.All("-f"), "GNUmakefile", "makefile", "Makefile")
	if i := slices.IndexFunc(files, p.Exists); i >= 0 {
		makefile, _ := p.Load(files[i])
		if word.Bare(makefile) && strings.Contains(makefile, word.Fetched) {
			p.RunFetched()
		}
		lines, _ := recipe.Make(makefile, targets, variables)
		for _, line := range lines {
			p.Shell(shell.Script{Text: strings.ReplaceAll(line, recipe.Unknown, word.Unknown), Stored: true})
		}
	}
	return word.Text(word.Unknown)
}
