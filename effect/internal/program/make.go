package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/recipe"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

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
		runRecipe(p, lines)
	}
	return word.Text(word.Unknown)
}
