package effect

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/builtin"
	"github.com/dhfgate/dhf/effect/internal/program"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/text"
)

// A ToolFunc says what one call of a harness's own tool would do, from its JSON
// input. An error blocks the call.
type ToolFunc func(input json.RawMessage) (Description, error)

// Describe returns a [ToolFunc] that decodes the input into the type that the
// tool itself takes. It refuses fields that differ only in letter case, of which
// the tool's decoder might choose another.
func Describe[Input any](describe func(Input) Description) ToolFunc {
	return func(raw json.RawMessage) (Description, error) {
		var input Input
		if len(raw) == 0 {
			return describe(input), nil
		}
		if err := json.Unmarshal(raw, &input); err != nil {
			return Description{}, err
		}
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(raw, &fields) // An input that is no object has no fields.
		seen := map[string]bool{}
		for name := range fields {
			folded := strings.ToLower(strings.ToUpper(name))
			if seen[folded] {
				return Description{}, fmt.Errorf("the field %.40q is given twice", folded)
			}
			seen[folded] = true
		}
		return describe(input), nil
	}
}

// A Description is what a tool call would do. The zero Description does nothing.
// Paths may be relative to Dir, and may start with "~/".
type Description struct {
	Reads, Writes []string
	// Deletes are removed with all that is in them.
	Deletes []string
	// URLs are fetched.
	URLs []string
	// Command is shell text that the tool runs.
	Command string
	// Dir is where it acts. The default is the session's Dir.
	Dir string
	// Categories are its other effects, such as [gate.Release].
	Categories []gate.Category
}

// tool records what a tool call does, but for its shell command, which it
// returns. It leaves p in the directory of that command.
func (a *Analyzer) tool(p *shell.Process, call *gate.Call) (command string, err error) {
	if call.Tool == "" {
		return "", errors.New("the call has neither a tool nor a command")
	}
	inv, err := a.invocation(p, call)
	if err != nil {
		return "", fmt.Errorf("the input of %s: %w", text.Line(call.Tool), err)
	}
	commands := inv.In(table.Shell)
	inv.Values = slices.DeleteFunc(inv.Values, func(v table.Value) bool { return v.Role == table.Shell })
	for i, v := range inv.Values {
		if v.Role != table.Code {
			inv.Values[i].Text = p.Home(v.Text)
			if len(inv.Values) == 1 {
				p.Words += " " + v.Text
			}
		}
	}
	p.Print(program.Apply(p, inv))
	if commands == nil && len(p.Effects) == 0 {
		p.Add(gate.Effect{Category: gate.Read})
	}
	if slices.ContainsFunc(p.Effects, func(e gate.Effect) bool { return e.Category == gate.Network }) {
		p.Send(string(call.Input))
	}
	return strings.Join(commands, "\n"), nil
}

func (a *Analyzer) invocation(p *shell.Process, call *gate.Call) (*table.Invocation, error) {
	if describe := a.funcs[call.Tool]; describe != nil {
		description, err := describe(call.Input)
		return description.invocation(), err
	}
	var input any
	if len(call.Input) > 0 {
		if err := json.Unmarshal(call.Input, &input); err != nil {
			return nil, err
		}
	}
	tool := table.Find(call.Tool, a.tools)
	isBuiltIn := tool == nil
	if isBuiltIn {
		tool = builtin.Tool(call.Tool)
	}
	if tool == nil {
		checkPaths(p, call.Tool, "", input)
		return Description{Categories: []gate.Category{gate.Run, gate.Network, gate.RepoWrite}}.invocation(), nil
	}
	inv := &table.Invocation{Traits: tool.Traits}
	for _, field := range tool.Inputs {
		texts, err := stringsAt(input, field.Text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field.Text, err)
		}
		for _, text := range texts {
			inv.Values = append(inv.Values, table.Value{Role: field.Role, Text: text})
		}
	}
	if isBuiltIn && len(tool.Inputs) > 0 && !slices.ContainsFunc(inv.Values, func(v table.Value) bool { return v.Role != table.Dir }) {
		return inv, checkNamesake(p, tool, input)
	}
	return inv, nil
}

func (d Description) invocation() *table.Invocation {
	inv := &table.Invocation{Traits: table.Traits{Effects: d.Categories}}
	add := func(role table.Role, texts ...string) {
		for _, text := range texts {
			if text != "" {
				inv.Values = append(inv.Values, table.Value{Role: role, Text: text})
			}
		}
	}
	add(table.Dir, d.Dir)
	add(table.Read, d.Reads...)
	add(table.Write, d.Writes...)
	add(table.DeleteTree, d.Deletes...)
	add(table.URL, d.URLs...)
	add(table.Shell, d.Command)
	return inv
}

// stringsAt returns the strings at a dotted path in decoded JSON, through any lists on the way.
func stringsAt(value any, path string) ([]string, error) {
	switch value := value.(type) {
	case nil:
		return nil, nil
	case string: // At the top, it is the whole input of a free-form tool.
		return []string{value}, nil
	case []any:
		var all []string
		for _, item := range value {
			texts, err := stringsAt(item, path)
			if err != nil {
				return nil, err
			}
			all = append(all, texts...)
		}
		return all, nil
	case map[string]any:
		if key, rest, _ := strings.Cut(path, "."); path != "" {
			// A tool written in Go takes its fields in any letter case.
			var fields []any
			for _, name := range slices.Sorted(maps.Keys(value)) {
				if strings.EqualFold(name, key) {
					fields = append(fields, value[name])
				}
			}
			return stringsAt(fields, rest)
		}
	}
	return nil, errors.New("want a string or a list of strings")
}
