// Package check runs the commands that verify work, and keeps their key output.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"syscall"
	"time"
)

// lingering is how long to wait for the output of what a check left running.
const lingering = time.Second

// The exit codes that shells give a command that did not end by itself.
const (
	cannotRun = 126
	notFound  = 127
	signalled = 128
)

// A Command is one check.
type Command struct {
	Argv []string
	Dir  string
	Env  []string
}

// Shell returns the arguments that run shell text. As in CI, any command of it
// that fails is the check's failure: "make | tail" must not pass for tail's sake.
func Shell(text string) []string {
	if _, err := exec.LookPath("bash"); err == nil {
		return []string{"bash", "-e", "-o", "pipefail", "-c", text}
	}
	return []string{"sh", "-e", "-c", text}
}

// Named returns the arguments that run a check named after "dhf verify --". As
// when the call was judged, a single word is shell text.
func Named(words []string) []string {
	if len(words) == 1 {
		return Shell(words[0])
	}
	return words
}

// Run runs the check, passes on what it prints, and returns its exit code and
// key output. A command that cannot start has failed. The error is that of ctx.
func (c Command) Run(ctx context.Context, stdout, stderr io.Writer) (exitCode int, output string, err error) {
	var kept transcript
	cmd := exec.CommandContext(ctx, c.Argv[0], c.Argv[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = c.Dir, c.Env, lingering
	cmd.Stdout, cmd.Stderr = kept.tee(stdout), kept.tee(stderr)
	err = cmd.Run()
	switch {
	case ctx.Err() != nil:
		return 0, "", context.Cause(ctx)
	case cmd.ProcessState == nil:
		fmt.Fprintln(cmd.Stderr, err)
		exitCode = cannotRun
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			exitCode = notFound
		}
	default:
		exitCode = cmd.ProcessState.ExitCode()
		if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			exitCode = signalled + int(status.Signal())
		}
	}
	return exitCode, kept.key(c.Env, exitCode != 0), nil
}
