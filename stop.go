package dhf

import (
	"context"
	"errors"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/transition"
)

// A StopOutcome is the guard's answer to a stop or a handoff. The zero value
// lets an agent stop that has nothing to hand off.
type StopOutcome struct {
	// Return means that the work goes back to the agent.
	Return bool `json:"return"`
	// Message tells the agent why, and what to do. Give it to the model.
	Message string `json:"message,omitempty"`
	// Notice is set if the agent stops with unverified work, or dhf failed. Show it to the person.
	Notice string `json:"notice,omitempty"`
	// Checkpoint is set if the work was handed off.
	Checkpoint *transition.Checkpoint `json:"checkpoint,omitempty"`
	// Err is set if a failure, and not a judgement, kept the work from a handoff.
	Err error `json:"-"`
}

// Start fixes the root of a session that starts or is taken up again. It returns
// text for the agent's context: the phase, and the latest checkpoint. With an
// error comes as much of the text as could be found.
func (g *Guard) Start(ctx context.Context, s gate.Session) (briefing string, err error) {
	p, err := g.enter(ctx, s)
	if err != nil {
		return "", err
	}
	return g.desk.Brief(ctx, p)
}

// Compacted is [Guard.Start] for a session whose context was just compacted. The
// session's next handoff records one successor. A subagent's compaction does not count.
func (g *Guard) Compacted(ctx context.Context, s gate.Session) (briefing string, err error) {
	p, err := g.enter(ctx, s)
	if err != nil {
		return "", err
	}
	if s.Subagent == "" {
		err = g.desk.Compacted(ctx, p)
	}
	briefing, briefErr := g.desk.Brief(ctx, p)
	return briefing, errors.Join(err, briefErr)
}

// Stop decides whether an agent may end its turn. One whose own calls changed the
// worktree is sent back until that content has passed [Guard.Verify], and then
// leaves a checkpoint. After three returns in a row, or on any failure, it stops
// unverified. A subagent always just stops.
func (g *Guard) Stop(ctx context.Context, s gate.Session) StopOutcome {
	if s.Subagent != "" {
		return StopOutcome{}
	}
	p, err := g.enter(ctx, s)
	if err != nil {
		return StopOutcome(g.desk.Fail(ctx, p, err))
	}
	return StopOutcome(g.desk.Stop(ctx, p))
}

// Abandon answers a stop that could not be put to [Guard.Stop], such as one that
// does not decode. The agent stops, and any work of its own is recorded as unverified.
func (g *Guard) Abandon(ctx context.Context, s gate.Session, cause error) StopOutcome {
	if s.Subagent != "" {
		return StopOutcome{}
	}
	p, err := g.enter(ctx, s)
	return StopOutcome(g.desk.Fail(ctx, p, errors.Join(cause, err)))
}

// Handoff writes a checkpoint with the next safe task, unless the stop chain
// refuses. After a compaction the checkpoint has a successor, and every retry
// gets the same one.
func (g *Guard) Handoff(ctx context.Context, s gate.Session, next string, blockers ...string) StopOutcome {
	order := &directive.Order{Verb: directive.Handoff, Next: next, Blockers: blockers}
	var out handoff.Outcome
	p, err := g.enter(ctx, s)
	if err = errors.Join(err, order.Validate()); err == nil {
		out, err = g.desk.Handoff(ctx, p, order)
	}
	if err != nil {
		return StopOutcome{Return: true, Message: "dhf wrote no checkpoint: " + err.Error(), Err: err}
	}
	return StopOutcome(out)
}

// Resume returns the checkpoint that successor leads to or, if that is empty, the
// workspace's latest. It claims the checkpoint's successor for session s: any
// other session then gets [transition.ErrClaimed]. If there is nothing to
// resume, the error is [transition.ErrNoCheckpoint].
func (g *Guard) Resume(ctx context.Context, s gate.Session, successor string) (*transition.Checkpoint, error) {
	p, err := g.enter(ctx, s)
	if err != nil {
		return nil, err
	}
	return g.desk.Resume(ctx, p, successor)
}

// enter resolves a session for an event that is no call. With an error, the
// party holds what was known by then.
func (g *Guard) enter(ctx context.Context, s gate.Session) (*handoff.Party, error) {
	view, err := g.sessions.Enter(ctx, s)
	return g.party(view), err
}

func (g *Guard) party(v *session.View) *handoff.Party {
	p := &handoff.Party{Session: v.Session, Key: v.Key, PhaseSource: v.Source, CLI: g.cli}
	policy, err := g.policyAt(&v.Session)
	if p.PolicyErr = err; err == nil {
		p.Checks = policy.Verify
	}
	return p
}
