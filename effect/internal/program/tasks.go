package program

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/recipe"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// runTasks follows the plain recipes of a task runner other than make.
func runTasks(p *shell.Process, inv *table.Invocation) word.Stream {
	output := Apply(p, inv)
	if inv.Dry || !inv.Is(gate.Run) || inv.In(table.Package) != nil {
		return output
	}
	var files []string
	lines, operands := recipe.Manifest, slices.Concat(inv.Operands, inv.Rest)
	switch subcommand := inv.Subcommand(); {
	case p.Program == "just":
		files, lines = append(inv.All("--justfile"), "justfile", "Justfile", ".justfile"), recipe.Just
	case p.Program == "task":
		files, lines = append(inv.All("--taskfile"), "Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"), recipe.Taskfile
		if inv.Dashes >= 0 { // What follows are arguments, not tasks.
			operands = operands[:inv.Dashes]
		}
	case p.Program == "deno" && subcommand == "task":
		files = []string{"deno.json", "deno.jsonc"}
	case p.Program == "composer" && (subcommand == "" || subcommand == "run"):
		files = []string{"composer.json"}
	}
	a := application{Process: p, inv: inv}
	for _, name := range files {
		if file, ok := a.nearest(name); ok {
			text, _ := p.Load(file)
			p.Dir = filepath.Dir(file)
			runRecipe(p, lines(text, operands))
			break
		}
	}
	return output
}

func runRecipe(p *shell.Process, lines []string) {
	for _, line := range lines {
		p.Shell(shell.Script{Text: strings.ReplaceAll(line, recipe.Unknown, word.Unknown), Stored: true})
	}
}
