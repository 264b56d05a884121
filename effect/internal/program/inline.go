package program

import (
	"cmp"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/inline"
	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// maxStoredProgram is the longest Python or JavaScript file on disk that is read
// for its calls, in bytes. It is read as if all of it ran, which is true of a
// short script and not of a tool with many commands.
const maxStoredProgram = 2048

// program follows code in a general-purpose language.
func (a *application) program(c code) {
	for line := range strings.Lines(c.text) {
		if strings.Contains(line, word.Fetched) && word.Bare(line) {
			a.RunFetched()
			return
		}
	}
	if a.inv.Language != table.Python && a.inv.Language != table.JavaScript || word.Bare(c.text) || c.stored && len(c.text) > maxStoredProgram {
		a.Run()
		return
	}
	analyse := inline.Python
	if a.inv.Language == table.JavaScript {
		analyse = inline.JavaScript
	}
	script := analyse(c.text, c.args...)
	if script.Opaque || script.Evals || c.stored {
		a.Run()
	}
	fetched := a.Stdin.Has(word.Fetched)
	for _, action := range script.Actions {
		p := *a.Process
		if p.Words = action.Words; c.stored {
			p.Via = cmp.Or(a.Via, a.Words)
		}
		fetched = act(&p, action) || fetched
	}
	if script.Result != "" && a.inv.Has("--print") {
		a.Print(word.Text(a.Expand(script.Result)))
	}
	if script.Evals && (fetched || script.Decodes) && !c.stored {
		a.RunFetched()
	}
	a.fetches = a.fetches || fetched && !a.Stdin.Has(word.Fetched)
}

// act records one call, and reports whether it downloads something.
func act(p *shell.Process, action inline.Action) bool {
	unknown := word.Text(word.Unknown)
	text, dest := p.Home(cmp.Or(action.Text, word.Unknown)), p.Home(cmp.Or(action.Dest, word.Unknown))
	switch action.Kind {
	case inline.Read:
		return p.Read(text).Has(word.Fetched)
	case inline.Write:
		p.Write(text, unknown)
	case inline.Delete:
		p.Remove(text, 0)
	case inline.DeleteTree:
		p.Remove(text, ledger.Recursive)
	case inline.Move:
		p.Move(text, p.Landing(text, dest, false))
	case inline.Copy:
		p.Copy(text, p.Landing(text, dest, false))
	case inline.Shell:
		return p.Shell(shell.Script{Text: cmp.Or(action.Text, word.Unknown)}).Has(word.Fetched)
	case inline.Exec:
		argv := make([]string, len(action.Argv))
		for i, arg := range action.Argv {
			argv[i] = cmp.Or(arg, word.Unknown)
		}
		return p.Spawn(argv...).Has(word.Fetched)
	case inline.Fetch:
		return p.Fetch(text)
	case inline.Query:
		client := application{Process: p, inv: &table.Invocation{Values: []table.Value{{Role: table.Database, Text: dest}}}}
		client.sql(action.Text)
	case inline.PrintEnv:
		p.Print(word.Text(p.Expand(action.Text)))
	}
	return false
}
