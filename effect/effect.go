// Package effect works out what a tool call would do, without running any of it.
//
// It follows shell text as a shell would, knows programs and tools from tables
// that a policy can extend, and looks at the real files and git state to tell a
// deletion that loses work from one that does not. docs/effects.md describes the
// analysis, and docs/commands.md the tables.
package effect

import (
	"context"
	"maps"
	"strings"
	"time"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/program"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/gate"
)

//go:generate go test -run TestBuiltinIsCurrent -update

// Zones says which part of the file system a path lies in. Package scope
// implements it. Paths are absolute and resolved.
type Zones interface {
	// Zone returns the zone of path for that kind of access.
	Zone(ctx context.Context, path string, access gate.Access) gate.Zone
	// Guarded lists the protected and persistence paths, existing or not, that lie strictly below dir.
	Guarded(dir string) []string
	// Worktree returns the zone of path as the place of a new git worktree.
	Worktree(ctx context.Context, path string) gate.Zone
}

// Config adds to what an [Analyzer] knows. An entry replaces the built-in one of
// the same name. The zero Config adds nothing.
type Config struct {
	Commands map[string]Command `yaml:"commands,omitempty"`
	Tools    map[string]Tool    `yaml:"tools,omitempty"`
	// Funcs describe tools in code, by exact name. They win over a pattern in
	// Tools, and give way to an entry of their very name.
	Funcs map[string]ToolFunc `yaml:"-"`
}

// An Analyzer works out effects. It is safe for concurrent use.
type Analyzer struct {
	commands, tools *table.Table
	funcs           map[string]ToolFunc
}

// New returns an analyzer, or an error that names each faulty entry.
func New(cfg Config) (*Analyzer, error) {
	commands, tools, err := compile(cfg)
	if err != nil {
		return nil, err
	}
	funcs := maps.Clone(cfg.Funcs)
	for names := range cfg.Tools {
		for name := range strings.FieldsSeq(names) {
			delete(funcs, name)
		}
	}
	return &Analyzer{commands, tools, funcs}, nil
}

// A Workspace is where a call is judged.
type Workspace struct {
	Zones Zones
	// Started is when the agent session began. Untracked files that are newer are
	// the session's own, and deleting them loses nothing. If it is zero, none are.
	Started time.Time
	// CLI is how the agent's shell runs dhf, if not as "dhf".
	CLI string
}

// An Analysis is what a call would do.
type Analysis struct {
	// Effects are in the order in which they would happen.
	Effects []gate.Effect
	// Command is the shell text that the call runs, if any.
	Command string
	// Summary is Command without its heredoc bodies.
	Summary string
}

// Analyze works out what call would do. Its Dir, Root and Home must be resolved,
// and its Env is taken as it is.
//
// It fails if the call does not parse, passes a limit or outlasts ctx. Such a call
// must not run. The analysis then has no effects, but still has the command.
func (a *Analyzer) Analyze(ctx context.Context, call *gate.Call, ws Workspace) (Analysis, error) {
	l := ledger.New(ctx, &call.Session, ws.Zones, ws.Started)
	runner := &program.Runner{Commands: a.commands, CLI: ws.CLI}
	sh := shell.New(l, runner.Run)

	analysis, dir := Analysis{Command: call.Command}, call.Dir
	if call.Command == "" {
		tool := sh.Tool(call.Tool, dir)
		command, err := a.tool(tool, call)
		if err != nil {
			return analysis, err
		}
		analysis.Command, dir = command, tool.Dir
	}
	if analysis.Command != "" {
		analysis.Summary = sh.Run(analysis.Command, dir)
	}
	if err := sh.Err(); err != nil {
		return analysis, err
	}
	analysis.Effects = l.Effects
	return analysis, nil
}
