// Package program says what a program would do, from its description or, for the
// few that need it, from code.
package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/builtin"
	"github.com/dhfgate/dhf/effect/internal/gitcmd"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// A Runner follows the programs of one call.
type Runner struct {
	// Commands are the owner's descriptions, which replace the built-in ones. It may be nil.
	Commands *table.Table
	// CLI is how the agent's shell runs dhf.
	CLI string

	git       gitcmd.State
	tempFiles int
}

// Run records what p would do, and returns what it would print.
func (r *Runner) Run(p *shell.Process) word.Stream {
	cause, effects := p.Cause, len(p.Effects)
	output := r.run(p)
	if len(p.Effects) == effects {
		cause.Add(gate.Effect{Category: gate.Read}) // So that rules can see every program.
	}
	return output
}

func (r *Runner) run(p *shell.Process) word.Stream {
	for _, name := range []string{"LD_PRELOAD", "DYLD_INSERT_LIBRARIES", "BASH_ENV"} {
		if code, _ := p.Assigned(name); code != "" {
			p.Run()
		}
	}
	path := p.Argv[0]
	if file := onChangedPath(p); file != "" && p.Program != "dhf" {
		return p.Spawn(slices.Concat([]string{file}, p.Argv[1:])...)
	}
	switch {
	case !word.Known(path[strings.LastIndexByte(path, '/')+1:]):
		p.RunUnknown()
		return unknownOutput(p)
	case p.Program == "dhf" || path == r.CLI:
		return r.dhf(p)
	case strings.Contains(path, "/") && word.Known(path) && !p.Guest:
		if output, ok := r.runFile(p); ok {
			return output
		}
	}
	command, isOwners := r.find(p.Program)
	if command == nil {
		p.Run()
		return unknownOutput(p)
	}
	inv := command.Match(p.Argv[1:])
	if alias := inv.Alias(); alias != nil {
		return p.Spawn(alias...)
	}
	if inv.Help {
		return word.Text(word.Unknown)
	}
	if special := r.special(p.Program); special != nil && !isOwners {
		return special(p, inv)
	}
	return Apply(p, inv)
}

func (r *Runner) find(name string) (command *table.Command, isOwners bool) {
	if command := table.Find(name, r.Commands); command != nil {
		return command, true
	}
	return builtin.Command(name), false
}

// special returns the code for a program that its description alone cannot follow.
func (r *Runner) special(name string) func(*shell.Process, *table.Invocation) word.Stream {
	switch name {
	case "git":
		return r.runGit
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		return runShell
	case "find":
		return find
	case "fd", "fdfind":
		return fd
	case "xargs", "parallel":
		return xargs
	case "make", "gmake":
		return runMake
	case "just", "task", "deno", "composer":
		return runTasks
	case "tmux":
		return tmux
	case "docker", "podman", "nerdctl", "finch":
		return container
	case "grep", "egrep", "fgrep", "rg":
		return grep
	case "env", "printenv":
		return env
	case "sed":
		return sed
	case "split", "csplit":
		return split
	case "patch":
		return r.patch
	case "tar", "bsdtar", "gtar":
		return r.tar
	case "rsync", "scp":
		return transfer
	case "rclone":
		return rclone
	case "dd":
		return dd
	case "mktemp":
		return r.mktemp
	case "dirname", "basename", "realpath", "readlink":
		return pathName
	}
	return nil
}

func (r *Runner) runGit(p *shell.Process, inv *table.Invocation) word.Stream {
	describe := func(name string) *table.Command {
		command, _ := r.find(name)
		return command
	}
	return r.git.Run(p, inv, gitcmd.Table{Find: describe, Apply: Apply})
}
