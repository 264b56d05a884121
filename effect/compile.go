package effect

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/suggest"
)

// A compiler turns descriptions into tables, and collects what is wrong with them.
type compiler struct {
	at   string // the path of the entry in hand
	errs *[]error
}

// compile returns the tables of commands and of tools. An empty one is nil.
func compile(cfg Config) (commands, tools *table.Table, err error) {
	var errs []error
	top := &table.Command{Traits: table.Traits{Effects: []gate.Category{gate.Run}}}
	commands = compileTable(compiler{"commands", &errs}, cfg.Commands, top, compiler.command)
	tools = compileTable(compiler{"tools", &errs}, cfg.Tools, top, compiler.tool)
	return commands, tools, errors.Join(errs...)
}

func (c compiler) in(key string) compiler { return compiler{c.at + ": " + key, c.errs} }

func (c compiler) failf(format string, args ...any) {
	*c.errs = append(*c.errs, fmt.Errorf("%s: %s", c.at, fmt.Sprintf(format, args...)))
}

func compileTable[T any](c compiler, entries map[string]T, parent *table.Command, entry func(compiler, T, *table.Command) table.Command) *table.Table {
	if len(entries) == 0 {
		return nil
	}
	t := new(table.Table)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		names := list[string](key)
		if names == nil {
			c.failf("an entry has no name")
			continue
		}
		if i := slices.IndexFunc(names, t.Has); i >= 0 {
			c.failf("%q is described twice", names[i])
		}
		command := entry(c.in(key), entries[key], parent)
		command.Name = names[0]
		t.Add(names, command)
	}
	return t
}

func (c compiler) command(spec Command, parent *table.Command) table.Command {
	if spec.As != "" && !reflect.DeepEqual(spec, Command{As: spec.As}) {
		c.failf("as takes no other key")
	}
	command := table.Command{
		Traits: c.traits(Flag{
			Effect: spec.Effect, Operands: spec.Operands, Default: spec.Default, Implies: spec.Implies,
			Language: spec.Language, Prints: spec.Prints, Zone: spec.Zone, Detail: spec.Detail, Remedy: spec.Remedy,
		}),
		Style:  cmp.Or(choice(c, "style", table.Style(spec.Style), []table.Style{table.GNU, table.Go}), parent.Style),
		As:     list[string](spec.As),
		Inputs: c.inputs(spec.Env),
	}
	if command.Effects == nil {
		command.Effects = parent.Effects
	}
	for _, key := range slices.Sorted(maps.Keys(spec.Flags)) {
		command.Flags = append(command.Flags, c.in(key).flag(list[string](key), spec.Flags[key]))
	}
	command.Subcommands = compileTable(c, spec.Subcommands, &command, compiler.command)
	command.Verbs = compileTable(c, spec.Verbs, &command, compiler.command)
	return command
}

func (c compiler) tool(spec Tool, parent *table.Command) table.Command {
	return c.command(Command{
		Effect: spec.Effect, Env: spec.Input, Language: spec.Language, Zone: spec.Zone, Detail: spec.Detail, Remedy: spec.Remedy,
	}, parent)
}

func (c compiler) flag(names []string, spec Flag) table.Flag {
	for _, name := range names {
		if len(name) < 2 || name[0] != '-' {
			c.failf("a flag's name starts with a dash, but %q does not", name)
		}
	}
	roles, optional := strings.CutSuffix(spec.Value, "?")
	flag := table.Flag{Names: names, Roles: list[table.Role](roles), Optional: optional, Dry: spec.Dry, Adds: c.categories(spec.Adds)}
	for _, role := range flag.Roles {
		c.role(role)
	}
	if sets := c.traits(spec); !reflect.ValueOf(sets).IsZero() {
		flag.Sets = &sets
	}
	return flag
}

// traits compiles the fields that flags and commands share.
func (c compiler) traits(spec Flag) table.Traits {
	traits := table.Traits{
		Effects:  c.categories(spec.Effect),
		Roles:    list[table.Role](spec.Operands),
		Default:  list[string](spec.Default),
		Language: choice(c, "language", table.Language(spec.Language), table.Languages()),
		Prints:   choice(c, "kind of output", table.Output(spec.Prints), table.Outputs()),
		Zone:     choice(c, "zone", gate.Zone(spec.Zone), []gate.Zone{gate.Persistence, gate.Protected, gate.Outside}),
		Detail:   spec.Detail,
		Remedy:   spec.Remedy,
	}
	if strings.Count(spec.Operands, "...") > 1 {
		c.failf(`only one operand may end in "..."`)
	}
	for _, role := range traits.Roles {
		single, _ := role.Single()
		c.role(single)
	}
	for _, role := range slices.Sorted(maps.Keys(spec.Implies)) {
		for text := range strings.FieldsSeq(spec.Implies[role]) {
			traits.Implies = append(traits.Implies, table.Value{Role: c.role(table.Role(role)), Text: text})
		}
	}
	return traits
}

func (c compiler) inputs(roles map[string]string) []table.Value {
	var inputs []table.Value
	for _, key := range slices.Sorted(maps.Keys(roles)) {
		role := c.in(key).role(table.Role(roles[key]))
		for name := range strings.FieldsSeq(key) {
			inputs = append(inputs, table.Value{Role: role, Text: name})
		}
	}
	return inputs
}

func (c compiler) role(role table.Role) table.Role { return choice(c, "role", role, table.Roles()) }

func (c compiler) categories(names string) []gate.Category {
	categories := list[gate.Category](names)
	for _, category := range categories {
		choice(c, "category", category, gate.Categories())
	}
	return categories
}

// choice returns value, which must be empty or one of the choices.
func choice[S ~string](c compiler, kind string, value S, choices []S) S {
	if value != "" && !slices.Contains(choices, value) {
		c.failf("%q is no %s; %s", value, kind, suggest.Instead(value, choices))
	}
	return value
}

// list returns the words of s, or nil.
func list[S ~string](s string) []S {
	var words []S
	for field := range strings.FieldsSeq(s) {
		words = append(words, S(field))
	}
	return words
}
