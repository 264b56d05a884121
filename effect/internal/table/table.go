// Package table holds descriptions of programs and tools in compiled form, and
// matches command lines against them. docs/commands.md says what each part means.
//
// The types hold no maps, so that the linker can lay out the built-in tables
// and a process pays only for the entries that it looks at.
package table

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// A Table finds commands by name. The zero Table is empty.
type Table struct {
	Commands []Command
	Exact    []Key // sorted by name
	Patterns []Key // longest first
}

// A Key is one name of the command at an index.
type Key struct {
	Name string
	At   int
}

// A Command describes a program, a subcommand or a tool.
type Command struct {
	Name string // the first of its names
	Traits
	Style Style
	As    []string
	Flags []Flag
	// Inputs gives roles to a program's environment or a tool's input fields.
	Inputs      []Value
	Subcommands *Table
	Verbs       *Table
}

// Traits are the parts of a command that a flag can replace.
type Traits struct {
	Effects  []gate.Category
	Roles    []Role // of the operands
	Default  []string
	Implies  []Value
	Language Language
	Prints   Output
	Zone     gate.Zone
	Detail   string
	Remedy   string
}

// A Flag describes an option. A name may end in "=PATTERN".
type Flag struct {
	Names    []string
	Roles    []Role // of its values
	Optional bool   // the value is there only if it is attached
	Dry      bool
	Adds     []gate.Category
	Sets     *Traits
}

// A Value is a word and what it is to its command.
type Value struct {
	Role Role
	Text string
}

// Add enters a command under its names.
func (t *Table) Add(names []string, command Command) {
	for _, name := range names {
		key := Key{name, len(t.Commands)}
		if strings.Contains(name, "*") {
			t.Patterns = append(t.Patterns, key)
			slices.SortStableFunc(t.Patterns, func(a, b Key) int { return cmp.Compare(len(b.Name), len(a.Name)) })
		} else {
			i, _ := t.search(name)
			t.Exact = slices.Insert(t.Exact, i, key)
		}
	}
	t.Commands = append(t.Commands, command)
}

// Has reports whether a command has exactly this name.
func (t *Table) Has(name string) bool {
	_, found := t.search(name)
	return found
}

func (t *Table) search(name string) (int, bool) {
	return slices.BinarySearchFunc(t.Exact, name, func(k Key, name string) int { return strings.Compare(k.Name, name) })
}

// Find returns the command that the tables have for name, or nil. An exact name
// in any of them wins over a pattern.
func Find(name string, tables ...*Table) *Command {
	for _, t := range tables {
		if t == nil {
			continue
		}
		if i, found := t.search(name); found {
			return &t.Commands[t.Exact[i].At]
		}
	}
	for _, t := range tables {
		if t == nil {
			continue
		}
		for _, key := range t.Patterns {
			if matches(key.Name, name) {
				return &t.Commands[key.At]
			}
		}
	}
	return nil
}

func matches(pattern, name string) bool {
	if strings.Contains(pattern, "**") {
		return word.Match(pattern, name)
	}
	matched, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
	return matched
}
