package program

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/builtin"
	"github.com/dhfgate/dhf/effect/internal/filter"
	"github.com/dhfgate/dhf/effect/internal/inline"
	"github.com/dhfgate/dhf/effect/internal/patch"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/sql"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// A code is text in a program's own language.
type code struct {
	text string
	// file is where it is from, if anywhere.
	file   string
	stored bool // on the disk before the call
	args   []string
}

// runCode follows the code on the command line, in script files or on standard input.
func (a *application) runCode() {
	if a.inv.Language == "" || a.inv.Language == table.NoLanguage {
		return
	}
	var codes []code
	if texts := a.inv.In(table.Code); texts != nil {
		codes = append(codes, code{text: strings.Join(texts, a.codeSeparator()), args: slices.Concat(a.inv.Operands, a.inv.Rest)})
	}
	files := a.inv.In(table.Script)
	if len(files) == 1 && strings.HasPrefix(files[0], "--") { // As in "php -- --flag", which is for the code on standard input.
		files = nil
	}
	if codes == nil && files == nil && a.inv.In(table.Wrapped) == nil && a.inv.In(table.PackageScript) == nil {
		files = []string{"-"}
	}
	for _, file := range files {
		if name := filepath.Base(file); filepath.Ext(name) == ".py" && builtin.Command(name) != nil {
			a.Spawn(append([]string{name}, a.inv.Rest...)...) // Such as Django's manage.py.
			continue
		}
		text, stored := a.Load(file)
		codes = append(codes, code{text, file, stored, a.inv.Rest})
	}
	for _, c := range codes {
		a.interpret(c)
	}
}

func (a *application) codeSeparator() string {
	if a.inv.Language == table.SQL {
		if strings.Contains(a.Program, "redis") || strings.Contains(a.Program, "valkey") {
			return " " // Their operands are the words of one command.
		}
		return ";\n"
	}
	return "\n"
}

func (a *application) interpret(c code) {
	switch a.inv.Language {
	case table.Bash:
		a.printed = append(a.printed, a.Shell(shell.Script{Text: c.text, Argv: append([]string{c.file}, c.args...), Stored: c.stored}))
	case table.SQL:
		a.sql(c.text)
	case table.Sed:
		a.filter(c.text, filter.Sed)
	case table.Awk:
		a.filter(c.text, filter.Awk)
	case table.Patch:
		a.patch(c.text)
	case table.Perl, table.Ruby:
		if c.file != "" || !word.Known(c.text) || !inline.OnlyPrints(c.text) {
			a.program(c)
		}
	default:
		a.program(c)
	}
}

func (a *application) sql(statements string) {
	a.filter(statements, sql.Files)
	if words, destroys := sql.Destroys(word.Fill(statements, "_")); destroys && !a.Dry && !a.onlyScratchDatabases(statements) {
		a.Add(gate.Effect{
			Category: gate.Destructive, Needs: a.destructionNeeds(),
			Detail: "would lose stored data with " + words,
			Remedy: "Limit the statement to the rows that should go, use a throw-away database, or ask the person to run it.",
		})
	}
	if !sql.OnlyReads(word.Fill(statements, "_")) || word.Bare(statements) {
		a.Run()
		for _, database := range a.databases() {
			a.Append(database, word.Text(word.Unknown))
		}
	}
}

func (a *application) databases() []string {
	return slices.DeleteFunc(a.inv.In(table.Database), func(name string) bool { return name == ":memory:" })
}

// onlyScratchDatabases reports whether the program works on database files, none of which is worth keeping.
func (a *application) onlyScratchDatabases(statements string) bool {
	return a.inv.In(table.Database) != nil && !slices.ContainsFunc(a.databases(), func(file string) bool {
		// Statements that make nothing expect data, even where none is seen.
		isMissing := !a.Exists(file) && !a.Unseen && !a.IsScratch(file) && !strings.Contains(strings.ToLower(statements), "create")
		return isMissing || a.IsPrecious(file)
	})
}

func (a *application) filter(text string, analyse func(string) filter.Script) {
	if word.Bare(text) {
		if a.inv.In(table.Script) != nil && a.inv.Language != table.SQL {
			a.Run() // A file of commands that cannot be read.
		}
		return // Otherwise it is usually a line number or a pattern.
	}
	script := analyse(text)
	for _, file := range script.Reads {
		a.Read(file)
	}
	for _, file := range script.Writes {
		a.Write(cmp.Or(file, word.Unknown), word.Text(word.Unknown))
	}
	for _, command := range script.Commands {
		a.Shell(shell.Script{Text: command})
	}
	if script.Opaque {
		a.Run()
	}
}

func (a *application) patch(text string) {
	changes := patch.Changes(text)
	if changes == nil && a.inv.In(table.Edit) == nil {
		a.WriteIn(".", "", "")
	}
	for _, change := range changes {
		switch {
		case change.Deleted:
			a.Remove(change.Path, 0)
		case change.MoveTo != "":
			a.Move(change.Path, change.MoveTo)
		default:
			a.Write(change.Path, word.Text(word.Unknown))
		}
	}
}
