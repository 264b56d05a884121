package program

import (
	"path"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// An application is a process that is being followed by its description.
type application struct {
	*shell.Process
	inv *table.Invocation

	inputs    []word.Stream // that it reads
	printed   []word.Stream // by the commands that it runs
	fetches   bool
	otherHost *string
}

// Apply records what p would do according to its description, and returns what it would print.
func Apply(p *shell.Process, inv *table.Invocation) word.Stream {
	a := &application{Process: p, inv: inv}
	a.Dry = inv.Dry
	for _, v := range inv.Implies {
		if i := slices.Index(inv.Values, v); i >= 0 {
			inv.Values[i].Text = p.Home(v.Text)
		}
	}
	for _, dir := range inv.In(table.Dir) {
		a.Dir = a.Resolve(dir)
	}
	a.environment()
	for _, v := range inv.Values {
		a.take(v)
	}
	a.runCode()
	a.categories()
	output := a.output()
	for _, v := range inv.Values {
		a.change(v, output)
	}
	a.transfer()
	a.runCommands()
	if a.printed != nil && inv.Prints == "" {
		return word.Concat(a.printed...)
	}
	if written := inv.In(table.Write); len(written) > 0 && !slices.Contains(written, "-") && inv.Prints != table.Input {
		return word.Text(word.Unknown)
	}
	return output
}

// environment follows the variables to which the description gives roles.
func (a *application) environment() {
	for _, command := range a.inv.Commands {
		for _, input := range command.Inputs {
			value, assigned := a.Assigned(input.Text)
			if input.Role == table.Host || input.Role == table.Connection {
				// What the environment says counts unless the command line says otherwise.
				if value = a.Getenv(input.Text); word.Known(ledger.HostOf(value)) && a.inv.In(table.Host) == nil {
					a.take(table.Value{Role: input.Role, Text: value})
				}
			} else if assigned && value != "" {
				a.inv.Values = append(a.inv.Values, table.Value{Role: input.Role, Text: value})
			}
		}
	}
}

// take follows a value that the program takes something from.
func (a *application) take(v table.Value) {
	switch v.Role {
	case table.Read:
		a.read(v.Text)
	case table.Pattern:
		a.ReadMatching(word.At(a.inv.In(table.Read), 0, "."), v.Text)
	case table.Name, table.Database:
		a.Name(v.Text)
	case table.Data:
		if file, ok := dataFile(v.Text); ok {
			a.read(file)
		}
	case table.URL, table.Download:
		a.fetches = a.Fetch(v.Text) || a.fetches
	case table.Host, table.Connection:
		isAddress := v.Role == table.Host || strings.Contains(v.Text, "://") || strings.Contains(v.Text, "host=")
		if host, isOther := a.OtherHost(v.Text); isOther && isAddress {
			a.otherHost = &host
		}
	case table.Variable:
		a.printed = append(a.printed, word.Text(a.Expand(v.Text)+"\n"))
	}
}

func (a *application) read(path string) {
	if path == "-" || path == "/dev/stdin" {
		a.inputs = append(a.inputs, a.Stdin)
	} else {
		a.inputs = append(a.inputs, a.Read(path))
	}
}

// dataFile returns the file in @FILE, NAME@FILE, NAME=@FILE or NAME=<FILE.
func dataFile(data string) (string, bool) {
	at := strings.IndexAny(data, "@<")
	if at < 0 || at == 0 && data[0] == '<' || strings.ContainsAny(strings.TrimSuffix(data[:at], "="), "={\" ") {
		return "", false
	}
	file, _, _ := strings.Cut(data[at+1:], ";")
	return file, true
}

// change follows a value that the program changes.
func (a *application) change(v table.Value, output word.Stream) {
	if v.Text == "-" {
		return
	}
	switch v.Role {
	case table.Write:
		a.Write(v.Text, output)
	case table.Append:
		a.Append(v.Text, output)
	case table.Edit:
		a.Edit(v.Text)
	case table.Touch:
		a.Touch(v.Text)
	case table.Mkdir:
		// Other programs make the folder in order to fill it.
		if a.Program != "mkdir" || !a.Exists(v.Text) || a.Zones.Zone(a.Context, a.Resolve(v.Text), gate.Reads) == gate.Governed {
			a.Mkdir(v.Text)
			a.Unpack(v.Text, output)
		}
	case table.Delete:
		a.Remove(v.Text, a.Reach(v.Text))
	case table.DeleteTree:
		a.Remove(v.Text, a.Reach(v.Text)|ledger.Recursive)
	case table.Download:
		address, _, _ := strings.Cut(v.Text, "?")
		a.Write(word.At(a.inv.In(table.Target), 0, ".")+"/"+path.Base(address), output)
	}
}

// transfer follows the sources that are copied, moved or linked to a target.
func (a *application) transfer() {
	sources := slices.DeleteFunc(slices.Clone(a.inv.Values), func(v table.Value) bool {
		return v.Role != table.Copy && v.Role != table.Move && v.Role != table.Link
	})
	targets := a.inv.In(table.Target)
	if len(targets) == 0 {
		return
	}
	target := targets[len(targets)-1]
	if len(sources) == 0 && slices.Contains(a.inv.Roles, table.Link+"...") { // ln with one operand.
		a.Link(target, path.Base(target))
	}
	for _, source := range sources {
		to := target
		if !a.inv.Has("--no-target-directory") || source.Role == table.Link && a.Files.Stat(a.Locate(target)).Kind == view.Dir {
			to = a.Landing(source.Text, target, len(sources) > 1)
		}
		switch {
		case a.inv.Has("--no-clobber") && a.Exists(to):
			a.Touch(to)
		case source.Role == table.Copy:
			a.Copy(source.Text, to)
		case source.Role == table.Move:
			a.Move(source.Text, to)
		default:
			a.Link(source.Text, to)
		}
	}
}
