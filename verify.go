package dhf

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/shellword"
)

// Verify runs the policy's checks, and then command if one is given, with their
// output going to out, which may be nil. The receipt holds for the session until
// the worktree's content changes. A check that fails is no error: see ExitCode.
//
// They run through [Config.VerifyWith] if that is set, and else as children of
// this process. They are first judged like any call. If that is blocked, the text
// of the error is the message for the agent.
func (g *Guard) Verify(ctx context.Context, s gate.Session, out io.Writer, command ...string) (*gate.Receipt, error) {
	if err := (&directive.Order{Verb: directive.Verify, Check: command}).Validate(); err != nil {
		return nil, err
	}
	call := gate.Call{Session: s, Command: shellword.Join(slices.Concat([]string{"dhf", "verify", "--"}, command)...)}
	j := g.begin(call)
	j.inProcess = true
	if outcome := g.check(ctx, j); !outcome.Allowed {
		return nil, errors.New(outcome.Message)
	}
	return g.desk.Verify(ctx, g.party(j.view), command, handoff.Streams{Stdout: out, Stderr: out})
}

// SkipVerify lets the session's next stop end unverified, where it would be sent back.
func (g *Guard) SkipVerify(ctx context.Context, s gate.Session, reason string) error {
	p, err := g.enter(ctx, s)
	if err = errors.Join(err, (&directive.Order{Verb: directive.Skip, Reason: reason}).Validate()); err != nil {
		return err
	}
	return g.desk.Skip(ctx, p, reason)
}
