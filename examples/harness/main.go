// Harness plays the whole flow offline, with a scripted agent in a throw-away
// project, and prints each step.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/transition"
)

const policy = `
verify:
  - grep hello greeting.txt
`

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	project, err := os.MkdirTemp("", "harness")
	if err != nil {
		return err
	}
	defer os.RemoveAll(project)
	guard, err := dhf.New(dhf.Config{Policy: policy})
	if err != nil {
		return err
	}
	h := &harness{guard: guard, out: out, session: gate.Session{ID: "first", Root: project}}
	for _, act := range []func(context.Context) error{h.work, h.finish, h.handOver} {
		if err := act(ctx); err != nil {
			return err
		}
	}
	return nil
}

type harness struct {
	guard   *dhf.Guard
	session gate.Session
	out     io.Writer
}

func (h *harness) step(name, format string, args ...any) {
	fmt.Fprintf(h.out, "%-14s %s\n", name, fmt.Sprintf(format, args...))
}

// propose puts the agent's command to the guard, as a harness does before each tool call.
func (h *harness) propose(ctx context.Context, command string) dhf.Outcome {
	outcome := h.guard.Check(ctx, gate.Call{Session: h.session, Command: command})
	if outcome.Allowed {
		h.step("allowed", "%s", command)
	} else {
		h.step("blocked", "%s (by the %s gate)", command, outcome.Answers.Refusals()[0].Gate)
	}
	return outcome
}

// shell is the agent's tool: it runs what the guard allows.
func (h *harness) shell(ctx context.Context, command string) error {
	if !h.propose(ctx, command).Allowed {
		return nil
	}
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	cmd.Dir = h.session.Root
	return cmd.Run()
}

// work shows the call chain. The push is only proposed, since there is nowhere to push to.
func (h *harness) work(ctx context.Context) error {
	const write, push = "echo hi > greeting.txt", "git push origin greeting"
	if err := h.shell(ctx, write); err != nil {
		return err
	}
	declared := h.guard.Check(ctx, gate.Call{Session: h.session, Command: "dhf declare development --reason 'add a greeting'"})
	h.step("declared", "phase %s", declared.Request.Phase)
	if err := h.shell(ctx, write); err != nil {
		return err
	}
	if err := h.guard.Approve(ctx, h.propose(ctx, push).ApprovalID, lane.Terms{}); err != nil {
		return err
	}
	h.step("approved", "by a person, once")
	h.propose(ctx, push)
	return nil
}

// finish shows the way back, until the work has a fresh, passing receipt.
func (h *harness) finish(ctx context.Context) error {
	if _, err := h.guard.Verify(ctx, h.session, nil); err != nil {
		return err
	}
	if stop := h.guard.Stop(ctx, h.session); stop.Return {
		h.step("sent back", "%s", strings.Split(stop.Message, "\n")[1])
	}
	if err := h.shell(ctx, "echo hello > greeting.txt"); err != nil {
		return err
	}
	receipt, err := h.guard.Verify(ctx, h.session, nil)
	if err == nil {
		h.step("verified", "%s, exit code %d", receipt.Commands[0], receipt.ExitCode)
	}
	return err
}

// handOver shows that compacted work gets one successor, however often it asks.
func (h *harness) handOver(ctx context.Context) error {
	if _, err := h.guard.Compacted(ctx, h.session); err != nil {
		return err
	}
	h.step("compacted", "session %s", h.session.ID)
	for _, name := range []string{"handed off", "retried"} {
		handoff := h.guard.Handoff(ctx, h.session, "translate the greeting")
		if handoff.Return {
			return errors.New(handoff.Message)
		}
		h.step(name, "to successor %s", handoff.Checkpoint.Successor)
	}
	for _, id := range []string{"second", "third"} {
		switch checkpoint, err := h.guard.Resume(ctx, gate.Session{ID: id, Root: h.session.Root}, ""); {
		case errors.Is(err, transition.ErrClaimed):
			h.step("one successor", "session %s is refused: %v", id, err)
		case err != nil:
			return err
		default:
			work := checkpoint.Work[0]
			h.step("resumed", "session %s has %s verified, and will %s", id, work.Changed[0], checkpoint.NextTask)
		}
	}
	return nil
}
