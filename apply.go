package dhf

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
)

// maxDriftPaths is how many drifted paths a status lists. The log has them all.
const maxDriftPaths = 20

// apply stores what an allowed call changes about its session.
func (g *Guard) apply(ctx context.Context, j *judgement) error {
	if err := g.declare(ctx, j.view, j.req.Declaration); err != nil {
		return err
	}
	if err := g.freeze(ctx, j.view, j.req.Plan.Proposed); err != nil {
		return err
	}
	if err := g.admit(ctx, j); err != nil {
		return err
	}
	for _, finding := range j.answers.Findings() {
		if finding.Gate == scope.PlanName && finding.Effect != nil {
			return g.noteDrift(ctx, j.view, finding.Effect.Path)
		}
	}
	return nil
}

func (g *Guard) declare(ctx context.Context, v *session.View, d *gate.Declaration) error {
	if d == nil {
		return nil
	}
	declared, err := phase.Declare(time.Now(), *d)
	if err != nil {
		return err
	}
	declared.Reason = secret.Redact(declared.Reason, v.Env...)
	r := evidence.NewRecord(evidence.Declaration, &v.Session)
	r.Phase, r.Reason, r.Expires = declared.Phase, declared.Reason, declared.Expires
	if err := g.record(ctx, r); err != nil {
		return err
	}
	return g.sessions.UpdateTask(ctx, v, func(t *session.Task) {
		if t.Declared == nil {
			t.Declared = map[string]phase.Setting{}
		}
		t.Declared[v.Subagent] = declared
	})
}

func (g *Guard) freeze(ctx context.Context, v *session.View, globs []string) error {
	if len(globs) == 0 {
		return nil
	}
	r := evidence.NewRecord(evidence.Declaration, &v.Session)
	r.Plan, r.Reason = globs, "The agent froze the plan."
	if err := g.record(ctx, r); err != nil {
		return err
	}
	return g.sessions.UpdateTask(ctx, v, func(t *session.Task) { t.Plan = globs })
}

func (g *Guard) noteDrift(ctx context.Context, v *session.View, path string) error {
	path = secret.Redact(path)
	return g.sessions.UpdateTask(ctx, v, func(t *session.Task) {
		t.Drifts++
		if len(t.Drift) < maxDriftPaths && !slices.Contains(t.Drift, path) {
			t.Drift = append(t.Drift, path)
		}
	})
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
