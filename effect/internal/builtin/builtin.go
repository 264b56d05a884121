// Package builtin holds the programs and tools that dhf knows from the start.
//
// Each family is a YAML file in the form of docs/commands.md, from which
// "go generate ./effect" makes static Go data.
package builtin

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/table"
)

// A listing says which family has a program, which spares searching each one.
type listing struct {
	name   string
	family *table.Table
}

// Command returns the description of a program, or nil.
func Command(name string) *table.Command {
	i, listed := slices.BinarySearchFunc(index, name, func(l listing, name string) int { return strings.Compare(l.name, name) })
	if listed {
		return table.Find(name, index[i].family)
	}
	return table.Find(name, commands...)
}

// Tool returns the description of a tool, or nil.
func Tool(name string) *table.Command { return table.Find(name, tools...) }
