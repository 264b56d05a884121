package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
)

// An Invocation is a command line as its description reads it.
type Invocation struct {
	// Traits are those of the innermost subcommand, as the flags leave them.
	Traits
	// Commands leads from the program to that subcommand.
	Commands []*Command
	// Values are the flags' values, the operands and what is implied, but for mere text.
	Values   []Value
	Operands []string
	// Dashes is the number of operands before "--", or -1 if there is none.
	Dashes int
	// Rest is what follows a wrapped command's or a script's name.
	Rest []string
	Dry  bool
	Help bool

	given []given
}

// A given is a flag on the command line.
type given struct {
	flag  *Flag // nil if it is not described
	name  string
	value string
}

func (g given) is(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return g.name == name || g.flag != nil && slices.Contains(g.flag.Names, name)
	})
}

// Has reports whether one of the flags is given, in any of its spellings.
func (inv *Invocation) Has(names ...string) bool {
	return slices.ContainsFunc(inv.given, func(g given) bool { return g.is(names) })
}

// All returns each value that is given to one of the flags.
func (inv *Invocation) All(names ...string) []string {
	var values []string
	for _, g := range inv.given {
		if g.is(names) {
			values = append(values, g.value)
		}
	}
	return values
}

// Last returns the last value that is given to one of the flags, or "".
func (inv *Invocation) Last(names ...string) string {
	if values := inv.All(names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// In returns the words that have the role.
func (inv *Invocation) In(role Role) []string {
	var words []string
	for _, v := range inv.Values {
		if v.Role == role {
			words = append(words, v.Text)
		}
	}
	return words
}

// Is reports whether the invocation has an effect of the category.
func (inv *Invocation) Is(category gate.Category) bool { return slices.Contains(inv.Effects, category) }

// Subcommand returns the first name of the innermost subcommand, or "".
func (inv *Invocation) Subcommand() string {
	if len(inv.Commands) == 1 {
		return ""
	}
	return inv.command().Name
}

// Alias returns the command line that this one stands for, or nil.
func (inv *Invocation) Alias() []string {
	if as := inv.command().As; as != nil {
		return slices.Concat(as, inv.Rest)
	}
	return nil
}

func (inv *Invocation) command() *Command { return inv.Commands[len(inv.Commands)-1] }

// settle works out the traits from the subcommand and the flags so far.
func (inv *Invocation) settle() {
	inv.Traits = inv.command().Traits
	var replaced, added []gate.Category
	var zone gate.Zone
	for _, g := range inv.given {
		flag := cmp.Or(inv.forValue(g), g.flag)
		if flag == nil {
			continue
		}
		inv.Dry = inv.Dry || flag.Dry
		added = append(added, flag.Adds...)
		if flag.Sets != nil {
			replaced, zone = append(replaced, flag.Sets.Effects...), cmp.Or(flag.Sets.Zone, zone)
			inv.override(flag.Sets)
		}
	}
	if replaced != nil {
		inv.Effects, inv.Zone = replaced, ""
	}
	inv.Effects, inv.Zone = append(slices.Clip(inv.Effects), added...), cmp.Or(zone, inv.Zone)
}

func (t *Traits) override(by *Traits) {
	if by.Roles != nil {
		t.Roles = by.Roles
	}
	if by.Default != nil {
		t.Default = by.Default
	}
	if by.Implies != nil {
		t.Implies = by.Implies
	}
	t.Language, t.Prints = cmp.Or(by.Language, t.Language), cmp.Or(by.Prints, t.Prints)
	t.Detail, t.Remedy = cmp.Or(by.Detail, t.Detail), cmp.Or(by.Remedy, t.Remedy)
}

// forValue returns the description, such as "-X=DELETE", that g's value selects.
func (inv *Invocation) forValue(g given) *Flag {
	if g.value == "" {
		return nil
	}
	return inv.flagWhere(func(name string) bool {
		name, pattern, ok := strings.Cut(name, "=")
		return ok && (inv.sameFlag(name, g.name) || g.is([]string{name})) &&
			matches(strings.ToLower(pattern), strings.ToLower(g.value))
	})
}

// operandRoles returns the roles of the operands, less those that a flag has filled.
func (inv *Invocation) operandRoles() []Role {
	filled := func(role Role) bool {
		if role != Code && role != Script && role != Target {
			return false
		}
		return slices.ContainsFunc(inv.Values, func(v Value) bool {
			return v.Role == role || role != Target && (v.Role == Code || v.Role == Script)
		})
	}
	if !slices.ContainsFunc(inv.Roles, filled) {
		return inv.Roles
	}
	return slices.DeleteFunc(slices.Clone(inv.Roles), filled)
}

// assignRoles enters the operands among the values.
func (inv *Invocation) assignRoles() {
	roles, operands := inv.operandRoles(), inv.Operands
	for i, role := range roles {
		single, repeats := role.Single()
		count := min(1, len(operands))
		if repeats {
			count = max(0, len(operands)-(len(roles)-i-1))
		}
		for _, operand := range operands[:count] {
			inv.add(single, operand)
		}
		operands = operands[count:]
	}
}

func (inv *Invocation) add(role Role, text string) {
	if role != Text {
		inv.Values = append(inv.Values, Value{role, text})
	}
}
