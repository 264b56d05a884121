// Package replay shows what a draft policy would have made of recorded calls.
//
// It judges the effects that were recorded, and does not analyse the calls
// again: the files that they met have changed since.
package replay

import (
	"context"
	"slices"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
	"github.com/dhfgate/dhf/tier"
)

// A Replay judges records by a draft. It is not safe for concurrent use.
type Replay struct {
	Draft *policy.Set
	// Current is the policy in force. It stands in for what a record leaves out:
	// which zones came from a policy, and the refusals after the first.
	Current *policy.Set
	// Home is the resolved home of the user, which records do not hold.
	Home string
	// Examples is how many calls to keep of each change.
	Examples int

	surveyed     *scope.Zones
	surveyedRoot string
}

// A result is what became of one record.
type result struct {
	change
	reason string
	// skipped says why the record could not be judged, if it could not.
	skipped string
}

// Why a record is skipped.
const (
	unreadable   = "the record cannot be read (see dhf log verify)"
	cutShort     = "the record was cut to fit the log"
	otherCause   = "a failure, or a gate that no policy changes, blocked the call"
	brokenPolicy = "the repository's policy is broken now"
)

func (r *Replay) judge(ctx context.Context, record *evidence.Record) result {
	draft, err := r.Draft.For(record.Root, r.Home)
	current, otherErr := r.Current.For(record.Root, r.Home)
	if err != nil || otherErr != nil {
		return result{skipped: brokenPolicy}
	}
	chain := policyGates(record)
	switch {
	case record.Decision == evidence.Block && !slices.Contains(chain.Names(), record.Gate):
		return result{skipped: otherCause}
	case record.Truncated:
		return result{skipped: cutShort}
	}
	was := recordedVerdict(ctx, record, chain, r.request(record, current))

	req := r.request(record, draft)
	r.rezone(ctx, req, current.Scope, draft.Scope)
	if err := draft.Rules.Rate(ctx, req); err != nil {
		return result{change: change{From: was.To, To: dhf.Block, Gate: "policy"}, reason: err.Error()}
	}
	now := resultOf(chain.Run(ctx, req))
	blamed := now
	if now.To == dhf.Allow || was.To == dhf.Block {
		blamed = was // It is the stricter of the two.
	}
	blamed.From, blamed.To = was.To, now.To
	return blamed
}

// resultOf returns the verdict as To, with its cause. An approval that is also
// needed is never the cause of a block.
func resultOf(answers gate.Answers) result {
	res := result{change: change{To: dhf.Outcome{Answers: answers}.Verdict()}}
	if refusals := answers.Refusals(); len(refusals) > 0 {
		cause := refusals[0]
		if cause.Gate == lane.Name && len(refusals) > 1 {
			cause = refusals[1]
		}
		res.Gate, res.Rule, res.reason = cause.Gate, cause.Rule, cause.Reason
	}
	return res
}

func (r *Replay) request(record *evidence.Record, p *policy.Policy) *gate.Request {
	return &gate.Request{
		Call: gate.Call{Tool: record.ToolName, Command: record.Command, Session: gate.Session{
			ID: record.SessionID, Subagent: record.Subagent, Dir: record.Cwd, Root: record.Root,
			Lane: record.Lane, Phase: record.Phase, Home: r.Home,
		}},
		Effects:    slices.Clone(record.Effects),
		PhaseCells: p.Phases,
		Plan:       gate.Plan{Enforced: p.Scope.EnforcePlan},
	}
}

// policyGates returns the gates whose answers a policy can change. The plan is
// not in the record, but its drift is.
func policyGates(record *evidence.Record) gate.Chain {
	drift := gate.Func(func(_ context.Context, req *gate.Request) (gate.Decision, error) {
		for _, finding := range append(slices.Clip(record.Shadow), evidence.Finding{Gate: record.Gate, Reason: record.Reason}) {
			if finding.Gate == scope.PlanName && req.Plan.Enforced {
				return gate.Block(finding.Reason, ""), nil
			}
		}
		return gate.Allow(), nil
	})
	return gate.Chain{}.
		Add(lane.Name, lane.Gate()).
		Add(phase.CapabilityName, phase.CapabilityGate()).
		Add(scope.Name, scope.Gate()).
		Add(scope.PlanName, drift).
		Add(tier.Name, tier.Gate())
}

// recordedVerdict returns what the call's verdict was before anyone approved it.
func recordedVerdict(ctx context.Context, record *evidence.Record, chain gate.Chain, recorded *gate.Request) result {
	if record.Decision == evidence.Block && record.Gate != lane.Name {
		return result{change: change{To: dhf.Block, Gate: record.Gate, Rule: record.Rule}, reason: record.Reason}
	}
	// A record names only the first refusal, and an allow may have spent an approval.
	answers := chain.Run(ctx, recorded)
	if record.Decision == evidence.Allow {
		answers = answers[:1]
	}
	return resultOf(answers)
}
