package dhf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/policy"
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

// analyzeChecks adds the effects of the policy's checks to a call that runs them.
// Unlike other code, they may run in every phase.
func (g *Guard) analyzeChecks(ctx context.Context, j *judgement, p *policy.Policy) error {
	for _, order := range j.directives.Orders {
		if order.Verb != directive.Verify {
			continue
		}
		call := gate.Call{Session: j.req.Session}
		call.Dir = (&handoff.Party{Session: call.Session}).Worktree(order.Dir)
		for _, call.Command = range p.Verify {
			analysis, err := p.Analyzer.Analyze(ctx, &call, g.workspace(j, p))
			if err != nil {
				return fmt.Errorf("the policy's check %q: %w", call.Command, err)
			}
			for _, e := range analysis.Effects {
				if e.Category == gate.Run {
					e.Needs = gate.CanRead
				}
				j.req.Effects = append(j.req.Effects, e)
			}
		}
	}
	return nil
}

// admit notes what an allowed call may change, and lets its dhf commands know
// that they were allowed.
func (g *Guard) admit(ctx context.Context, j *judgement) error {
	err := g.desk.Note(ctx, j.view.Key, &j.req)
	if err != nil || j.inProcess || len(j.directives.Orders) == 0 {
		return err
	}
	p := g.party(j.view)
	p.Phase, p.PhaseSource = j.req.Phase, j.req.PhaseSource // The call may have declared it.
	for i := range j.directives.Orders {
		err = errors.Join(err, g.desk.Admit(ctx, p, &j.directives.Orders[i]))
	}
	return err
}
