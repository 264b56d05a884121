package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Process is a program that the shell would start.
type Process struct {
	ledger.Cause
	// Argv holds its name and arguments, which may have marks.
	Argv  []string
	Stdin word.Stream
	// Sweeping means that its arguments come from a pipe, so nobody has named them.
	Sweeping bool

	sh       *Shell
	vars     *vars
	captured bool // its output goes somewhere else than to the agent
	swept    *sweep
	spelled  []spelling
}

// A spelling is the source of an argument whose value is unknown, or not to be recorded.
type spelling struct{ value, source string }

// describe fills in the program and arguments that effects record.
func (p *Process) describe() {
	p.Program, p.Args = word.Show(programName(p.Argv[0])), p.Argv[1:]
	if p.spelled == nil && !slices.ContainsFunc(p.Args, func(arg string) bool { return !word.Known(arg) }) {
		return
	}
	// A wrapped command is the end of its wrapper's, so match them up from the end.
	spelled := p.spelled
	p.Args = slices.Clone(p.Args)
	for i, arg := range slices.Backward(p.Args) {
		if last := len(spelled) - 1; last >= 0 && spelled[last].value == arg {
			p.Args[i], spelled = spelled[last].source, spelled[:last]
		} else {
			p.Args[i] = word.Show(arg)
		}
	}
}

func programName(path string) string {
	return strings.TrimSuffix(path[strings.LastIndexByte(path, '/')+1:], ".exe")
}

func (p *Process) child(argv []string) *Process {
	child := *p
	child.Argv = argv
	child.describe()
	return &child
}

// Spawn follows a program that p starts, and returns what it prints.
func (p *Process) Spawn(argv ...string) word.Stream {
	sh := p.sh
	defer sh.leave(sh.frame)
	if !sh.enter() || len(argv) == 0 || !sh.spend(len(argv)/namesPerStep) {
		return word.Stream{}
	}
	sh.guest, sh.via = p.Guest, p.Via
	return p.outcome(sh.execute(p.world(), p.child(argv)))
}

// outcome returns what a child of p has printed, if it ends in the worlds.
func (p *Process) outcome(ended worlds) word.Stream {
	// Its failure is p's too, and is followed there.
	for i := range ended {
		ended[i].risky = false
	}
	ended = ended.expected()
	p.Assume(ended.rescue(p.Rescue))
	return ended.printed()
}

// world returns the world in which a child of p starts.
func (p *Process) world() world {
	w := world{vars: p.vars, dir: p.Dir, rescue: p.Rescue}
	if p.captured {
		w.out = new(output)
	}
	return w
}

// Captured reports whether p's output goes to a pipe, a file or a substitution.
func (p *Process) Captured() bool { return p.captured }

// Getenv returns the value of a variable in p's environment, or "".
func (p *Process) Getenv(name string) string {
	if value, ok := p.Assigned(name); ok {
		return value
	}
	return p.Session.Getenv(name)
}

// Assigned returns the value that the call itself gives a variable of p's
// environment, and whether it gives or takes away one.
func (p *Process) Assigned(name string) (string, bool) {
	v, ok := p.vars.get(name)
	return v.first(), ok && v.exported
}

// Setenv sets a variable for the programs that p starts.
func (p *Process) Setenv(name, value string) {
	p.vars = p.vars.set(name, variable{values: []string{value}, exported: true})
}

// Expand returns what $name would be to a child of p.
func (p *Process) Expand(name string) string { return p.sh.lookup(p.world(), name).first() }

// Reach returns how far a deletion of the argument goes beyond a named file.
func (p *Process) Reach(arg string) ledger.Reach {
	if p.Sweeping || p.swept.has(arg) {
		return ledger.Swept
	}
	return 0
}

// Load returns the text of a file that p runs, and whether that is stored on disk
// rather than written by the call. Sourcing an env file does not show it.
func (p *Process) Load(path string) (text string, stored bool) {
	switch {
	case path == "-" || path == "/dev/stdin":
		return p.Stdin.String(), !p.Stdin.IsLoaded()
	case isEnvFile(path) && p.IsCredential(path):
		p.Name(path)
		return word.Unknown, false
	}
	content := p.Read(path)
	return content.String(), !content.IsLoaded()
}

func isEnvFile(path string) bool {
	name := filepath.Base(path)
	return strings.Contains(name, ".env") || name == ".secrets" || name == ".dev.vars"
}

// IsInstalled reports whether path lies among installed programs or a user's
// settings, rather than among a project's or the agent's own scripts.
func (p *Process) IsInstalled(path string) bool {
	resolved := filepath.ToSlash(p.Locate(path))
	if rel, inRoot := realpath.Below(filepath.ToSlash(p.Session.Root), resolved); inRoot {
		return strings.Contains(rel, "node_modules/") || strings.Contains(rel, "venv") && strings.Contains(rel, "bin/") || strings.Contains(rel, "vendor/bin/")
	}
	return strings.Contains(resolved, "bin/") || strings.Contains(resolved, "/.") || strings.HasPrefix(resolved, "/etc/") ||
		strings.HasPrefix(resolved, "/usr/") || strings.HasPrefix(resolved, "/opt/")
}

// Conceal keeps arguments out of the effects of the programs that p starts, if
// the input that they are from may be a file or a heredoc.
func (p *Process) Conceal(args []string, input word.Stream) {
	if input.IsLoaded() && p.sh.contents == 0 {
		return
	}
	p.spelled = slices.Clip(p.spelled)
	for _, arg := range args {
		p.spelled = append(p.spelled, spelling{arg, "…"})
	}
}
