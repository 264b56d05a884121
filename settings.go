package dhf

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

// SetPhase sets the owner's phase for the workspace of s, which overrules its
// agents' declarations. A ttl of zero lasts until the next change, and an empty
// phase clears the setting. Call it only on a person's word.
func (g *Guard) SetPhase(ctx context.Context, s gate.Session, p gate.Phase, ttl time.Duration) (err error) {
	if p == "" {
		return g.set(ctx, s, "cleared the phase", func(w *session.Workspace) { w.Phase = phase.Setting{} })
	}
	var setting phase.Setting
	if setting.Phase, err = phase.Parse(string(p)); err != nil {
		return err
	}
	what := "set the phase " + string(setting.Phase)
	if ttl < 0 {
		return fmt.Errorf("a phase cannot last %s", ttl)
	} else if ttl > 0 {
		setting.Expires, what = time.Now().Add(ttl), what+" for "+ttl.String()
	}
	return g.set(ctx, s, what, func(w *session.Workspace) { w.Phase = setting })
}

// SetLane sets the lane for the workspace of s, with its worktrees and the
// repositories inside it. Call it only on a person's word.
func (g *Guard) SetLane(ctx context.Context, s gate.Session, l gate.Lane) error {
	l, err := lane.Parse(string(l))
	if err != nil {
		return err
	}
	return g.set(ctx, s, "set the lane "+string(l), func(w *session.Workspace) { w.Lane = l })
}

// WidenPlan adds globs to the plan of every session in the workspace of s. If the
// session that [Guard.Status] reports on has frozen a plan, they bind no session
// that has not. With none, it clears those added so far. Call it only on a person's word.
func (g *Guard) WidenPlan(ctx context.Context, s gate.Session, globs ...string) error {
	if len(globs) == 0 {
		return g.set(ctx, s, "cleared the plan", func(w *session.Workspace) { w.Plan = nil })
	}
	latest, err := g.peekLatest(s)
	if err != nil {
		return err
	}
	return g.set(ctx, s, "added to the plan: "+strings.Join(globs, " "), func(w *session.Workspace) {
		w.OnlyWidens = len(latest.Task.Plan) > 0 && (w.OnlyWidens || len(w.Plan) == 0)
		w.Plan = slices.Compact(slices.Sorted(slices.Values(append(w.Plan, globs...))))
	})
}

func (g *Guard) set(ctx context.Context, s gate.Session, what string, change func(*session.Workspace)) error {
	v, err := g.sessions.Peek(s)
	if err != nil {
		return err
	}
	r := evidence.NewRecord(evidence.Setting, &v.Session)
	r.Reason = "The owner " + what + "."
	if err := g.record(ctx, r); err != nil {
		return err
	}
	return g.sessions.UpdateWorkspace(ctx, v.Root, change)
}
