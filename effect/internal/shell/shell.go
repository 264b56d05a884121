// Package shell follows shell text without running it.
//
// It walks the syntax tree as a shell would, but where it cannot know which way
// a command goes, it goes both ways: each statement takes a world, which is one
// possible state of the shell, and gives the worlds that may follow. Redirects
// go to the ledger, and programs to a [Runner].
package shell

import (
	"context"
	"errors"
	"fmt"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// The limits.
const (
	MaxDepth = 100 // levels of nesting

	// A step is a statement, a word, or a little expanding or globbing. The
	// allowance grows with the command, so only loops and calls can exhaust it.
	baseSteps    = 200_000
	stepsPerByte = 16
	bytesPerStep = 256
	namesPerStep = 16
	// storedSteps is how far one stored script is followed.
	storedSteps = 20_000
)

var (
	errTooDeep = fmt.Errorf("the command nests deeper than the limit of %d levels", MaxDepth)
	errTooBusy = errors.New("the command's loops and calls multiply past the limit on analysis steps; split it up")
)

// A Runner records what a program would do, and returns what it would print.
type Runner func(*Process) word.Stream

// A Shell follows the shell text of one call.
type Shell struct {
	ledger *ledger.Ledger
	runner Runner
	err    error
	steps  int // that are left
	floor  int // of steps, at which the script in hand is given up
	depth  int
	// contents counts the heredocs and files whose text has been taken into words.
	contents int
	frame
}

// A frame is what a command gets from those around it, rather than from those before it.
type frame struct {
	source *source
	stdin  *input
	level  int    // of child shells
	via    string // as in [ledger.Cause]
	guest  bool
	// evaluating means that the source was given to eval.
	evaluating bool
	// tested means that the status is asked for, so that set -e does not apply.
	tested bool
	swept  *sweep
	call   *call
}

// New returns a shell that records in l and hands programs to runner.
func New(l *ledger.Ledger, runner Runner) *Shell {
	return &Shell{ledger: l, runner: runner, steps: baseSteps}
}

// Err returns why the call could not be followed to its end, if it could not.
func (sh *Shell) Err() error {
	if sh.err == nil && sh.ledger.Context.Err() != nil {
		return fmt.Errorf("analysing the call: %w", context.Cause(sh.ledger.Context))
	}
	return sh.err
}

// Run follows a command that starts in dir. It returns the command without its
// heredoc bodies, or "" if it does not parse.
func (sh *Shell) Run(command, dir string) string {
	if len(command) > word.MaxLength {
		sh.fail(fmt.Errorf("the command is %d bytes long, over the limit of 1 MiB; write long text with a file tool", len(command)))
		return ""
	}
	sh.steps += stepsPerByte * len(command)
	src, err := parse(sh.ledger.Context, command)
	if err != nil {
		sh.fail(err)
		return ""
	}
	sh.frame = frame{source: src}
	sh.exit(sh.list(world{dir: dir}, src.statements))
	return src.between(0, uint(len(command)))
}

// Tool returns a process for a tool that is no shell, but may start one.
func (sh *Shell) Tool(name, dir string) *Process {
	return &Process{Cause: ledger.Cause{Ledger: sh.ledger, Words: name, Dir: dir}, sh: sh}
}

func (sh *Shell) fail(err error) {
	if sh.err == nil {
		sh.err = err
	}
}

// spend takes steps from the allowance, and reports whether to go on.
func (sh *Shell) spend(steps int) bool {
	const stepsBetweenChecks = 64
	before := sh.steps
	if sh.steps -= steps; sh.steps < sh.floor {
		sh.fail(errTooBusy)
	} else if before/stepsBetweenChecks != sh.steps/stepsBetweenChecks {
		sh.fail(sh.Err())
	}
	return sh.err == nil
}

// enter starts a level of nesting, and reports whether to go on. The caller ends
// it with [Shell.leave] either way.
func (sh *Shell) enter() bool {
	if sh.depth++; sh.depth > MaxDepth {
		sh.fail(errTooDeep)
	}
	return sh.spend(1)
}

// leave ends a level of nesting, and goes back to the frame around it.
func (sh *Shell) leave(outer frame) {
	sh.depth--
	sh.frame = outer
}

// cause returns the cause of what a piece of the source does in a world.
func (sh *Shell) cause(w world, from, to syntax.Pos) ledger.Cause {
	return ledger.Cause{Ledger: sh.ledger, Words: sh.source.between(from.Offset(), to.Offset()), Dir: w.dir, Via: sh.via, Guest: sh.guest}
}
