package program

import (
	"maps"
	"slices"
	"strings"
	"unicode"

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
		for _, name := range undefined(makefile) {
			p.Setenv(name, p.Getenv(name))
		}
		runRecipe(p, lines)
	}
	return word.Text(word.Unknown)
}

// undefined returns the variables that a makefile uses and cannot have set, such
// as DESTDIR. To make they are empty, unless the environment has them.
func undefined(makefile string) []string {
	if strings.Contains(makefile, "include ") {
		return nil
	}
	// A name that stands anywhere else than in $(NAME) may be assigned there.
	onlyUsed := map[string]bool{"PWD": false, "HOME": false, "TMPDIR": false, "CURDIR": false, "SHELL": false}
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(makefile, "$(", " $"), func(r rune) bool {
		return r != '$' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		name, isUse := strings.CutPrefix(part, "$")
		if sofar, seen := onlyUsed[name]; name != "" && !strings.HasPrefix(name, "MAKE") {
			onlyUsed[name] = isUse && (sofar || !seen)
		}
	}
	maps.DeleteFunc(onlyUsed, func(_ string, only bool) bool { return !only })
	return slices.Sorted(maps.Keys(onlyUsed))
}
