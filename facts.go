package dhf

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/approval"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
)

// adopt puts the session's view into the request. It takes the view even with
// an error, so that the record of the failure says where it happened.
func (j *judgement) adopt(view *session.View, err error) error {
	j.view = view
	j.req.Session, j.req.PhaseSource, j.req.Plan.Frozen = view.Session, view.Source, view.Plan()
	return err
}

// judge works out the rest of the request and puts it to the chain. It changes
// nothing, and reports whether the gates were reached.
func (g *Guard) judge(ctx context.Context, j *judgement) bool {
	var p *policy.Policy
	ok := j.step(policyStep, func() (err error) { p, err = g.policyFor(ctx, j); return err }) &&
		j.step(effectStep, func() error { return g.analyze(ctx, j, p) }) &&
		j.step(policyStep, func() error { return p.Rules.Rate(ctx, &j.req) }) &&
		j.step(approvalStep, func() error { return g.findApproval(ctx, j) })
	if ok {
		j.answers = g.chain.Run(ctx, &j.req)
		if j.inProcess {
			j.refuseMixed()
		}
	}
	return ok
}

// policyAt returns the policy for the session's workspace.
func (g *Guard) policyAt(s *gate.Session) (*policy.Policy, error) {
	if g.policyErr != nil {
		return nil, g.policyErr
	}
	return g.policies.For(s.Root, s.Home)
}

// policyFor returns the policy to judge the call by. Where that is broken, the
// commands that help to mend it are judged by the default one.
func (g *Guard) policyFor(ctx context.Context, j *judgement) (*policy.Policy, error) {
	p, broken := g.policyAt(&j.req.Session)
	if broken == nil {
		return p, nil
	}
	p, err := policy.Default()
	if err != nil || g.analyze(ctx, j, p) != nil || !directive.OnlyDiagnose(j.req.Effects) {
		return nil, broken
	}
	return p, nil
}

// analyze finds what the call would do, and what its dhf commands ask for.
func (g *Guard) analyze(ctx context.Context, j *judgement, p *policy.Policy) error {
	req := &j.req
	j.policyDigest, req.PhaseCells, req.Plan.Enforced = p.Digest, p.Phases, p.Scope.EnforcePlan
	analysis, err := p.Analyzer.Analyze(ctx, &req.Call, g.workspace(j, p))
	j.summary = analysis.Summary
	if err != nil {
		return err
	}
	req.Command, req.Effects = analysis.Command, analysis.Effects

	j.directives = directive.Of(req.Effects)
	req.Declaration, req.Plan.Proposed = j.directives.Declaration, j.directives.Plan
	if j.directives.DeclaresFirst && (req.PhaseSource == "" || req.PhaseSource == gate.FromAgent) {
		// "dhf declare development ... && make" means what it would as two calls.
		if declared, err := phase.Declare(time.Now(), *req.Declaration); err == nil {
			req.Phase, req.PhaseSource = declared.Phase, gate.FromAgent
		}
	}
	return g.analyzeChecks(ctx, j, p)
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

func (g *Guard) workspace(j *judgement, p *policy.Policy) effect.Workspace {
	zones := p.Scope
	zones.Protected = slices.Concat(zones.Protected, g.cfg.Protected)
	return effect.Workspace{Zones: scope.New(zones, &j.req.Session), Started: j.view.Started, CLI: g.cfg.CLI}
}

func (g *Guard) findApproval(ctx context.Context, j *judgement) (err error) {
	if j.subjects = approval.Subjects(ctx, &j.req); len(j.subjects) == 0 {
		return nil
	}
	j.missing, err = g.approvals.Missing(j.view.Key, j.subjects)
	j.req.Approved = err == nil && len(j.missing) == 0
	return err
}
