// Package builtin holds the programs and tools that dhf knows from the start.
//
// Each family is a YAML file in the form of docs/commands.md, from which
// "go generate ./effect" makes static Go data.
package builtin

import "github.com/dhfgate/dhf/effect/internal/table"

// Command returns the description of a program, or nil.
func Command(name string) *table.Command { return table.Find(name, commands...) }

// Tool returns the description of a tool, or nil.
func Tool(name string) *table.Command { return table.Find(name, tools...) }
