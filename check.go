package dhf

import (
	"context"
	"errors"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/panics"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/lane"
)

// A judgement is one call on its way through the guard.
type judgement struct {
	req     gate.Request
	answers gate.Answers

	view       *session.View
	directives directive.Set
	// inProcess means that the guard itself, and no command, carries out the call.
	inProcess bool
	// summary is the command without its heredoc bodies, fit to be stored.
	summary      string
	policyDigest string

	subjects []lane.Subject // what needs approval
	missing  []lane.Subject // the subjects that have none
	opened   string         // the id of the request that the block left
	spent    []string       // the ids of the approvals that the call used
}

func (g *Guard) begin(call gate.Call) *judgement {
	return &judgement{req: gate.Request{Call: call, CLI: g.cli, HasCLI: g.hasCLI}}
}

// Check decides whether call may run, and records the answer before it gives
// it. An allowed call spends the approvals that it needed, and the dhf commands
// in it take effect. Every failure blocks the call, as does the end of ctx.
//
// The agent's shell must have a dhf command on the same state: see [Config.CLI].
// Where it has none, use [Guard.Intercept].
func (g *Guard) Check(ctx context.Context, call gate.Call) Outcome {
	return g.check(ctx, g.begin(call))
}

func (g *Guard) check(ctx context.Context, j *judgement) Outcome {
	ok := j.step(stateStep, func() error { return j.adopt(g.sessions.Enter(ctx, j.req.Session)) }) &&
		j.step(stateStep, func() error { return g.desk.Collect(ctx, j.view.Key) }) &&
		g.judge(ctx, j) &&
		j.step(approvalStep, func() error { return g.settleApproval(ctx, j) })
	if ok && j.answers.Permit() {
		j.step(stateStep, func() error { return g.apply(ctx, j) })
	}
	return g.conclude(ctx, j)
}

// Preview returns what [Guard.Check] would, and changes nothing: it writes no
// evidence, opens or spends no approval, and asks no [lane.Authorizer].
func (g *Guard) Preview(ctx context.Context, call gate.Call) Outcome {
	j := g.begin(call)
	if j.step(stateStep, func() error { return j.adopt(g.sessions.Peek(call.Session)) }) {
		g.judge(ctx, j)
	}
	return j.outcome()
}

// Refuse blocks and records a call that could not be put to [Guard.Check],
// such as one that does not decode. The call holds whatever is known of it.
func (g *Guard) Refuse(ctx context.Context, call gate.Call, cause error) Outcome {
	j := g.begin(call)
	j.step(stateStep, func() error { return j.adopt(g.sessions.Peek(call.Session)) })
	if cause == nil {
		cause = errors.New("no cause was given")
	}
	j.step(inputStep, func() error { return cause })
	return g.conclude(ctx, j)
}

// conclude records the decision. One that cannot be recorded becomes a block.
func (g *Guard) conclude(ctx context.Context, j *judgement) Outcome {
	ctx, cancel := outlast(ctx)
	defer cancel()
	j.step(evidenceStep, func() error { return g.record(ctx, j.record()) })
	if len(j.spent) > 0 && !j.answers.Permit() {
		j.step(approvalStep, func() error { return g.approvals.Refund(ctx, j.view.Key, j.spent) })
	}
	return j.outcome()
}

// step runs one part of the guard's own work and reports whether it succeeded.
// An error or a panic becomes the deciding refusal.
func (j *judgement) step(s step, work func() error) bool {
	err := attempt(work)
	if err != nil {
		j.answers = append(gate.Answers{s.refusal(err, &j.req)}, j.answers...)
	}
	return err == nil
}

func attempt(work func() error) (err error) {
	defer panics.Catch(&err)
	return work()
}
