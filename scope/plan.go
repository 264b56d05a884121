package scope

import (
	"context"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
)

// PlanGate returns the plan governor, which objects to writes that drift from
// the frozen plan and to an agent's widening of it. Unless the plan is
// enforced, its objections are shadow findings, which block nothing.
func PlanGate() gate.Gate { return gate.Func(checkPlan) }

func checkPlan(_ context.Context, req *gate.Request) (gate.Decision, error) {
	decision := judgePlan(req)
	decision.Shadow = !req.Plan.Enforced
	return decision, nil
}

func judgePlan(req *gate.Request) gate.Decision {
	frozen := req.Plan.Frozen
	if len(frozen) == 0 {
		return gate.Allow()
	}
	plan := text.Line(text.Cut(strings.Join(frozen, " "), 240))
	widen := "Keep to the plan, or ask the person you work for to widen it, in their own terminal: " + req.CLI + " plan freeze "
	for _, glob := range req.Plan.Proposed {
		if !slices.Contains(frozen, glob) {
			return gate.Block("That would widen the frozen plan ("+plan+").", widen+text.Line(shellword.Join(req.Plan.Proposed...)))
		}
	}
	for i := range req.Effects {
		if effect := &req.Effects[i]; drifts(req, effect) {
			name, inRoot := below(req.Root, effect.Path)
			if !inRoot || name == "" {
				name = effect.Path
			}
			return gate.Decision{
				Reason: effect.String() + " That drifts from the frozen plan (" + plan + ").",
				Remedy: widen + text.Line(shellword.Join(name)),
				Retry:  true,
				Effect: effect,
			}
		}
	}
	return gate.Allow()
}

func drifts(req *gate.Request, effect *gate.Effect) bool {
	if !effect.Changes() || effect.Zone != gate.Governed || effect.Path == "" {
		return false
	}
	// Any plan takes in git's own state, and the folders that lead to its files.
	return !slices.ContainsFunc(append([]string{".git"}, req.Plan.Frozen...), func(glob string) bool {
		planned := globArea(gate.Governed, req.Root, glob)
		_, leadsThere := below(effect.Path, planned.dir)
		_, literally := below(join(req.Root, glob), effect.Path)
		return literally || planned.match(effect.Path, false) >= 0 || leadsThere && effect.Access == gate.Writes
	})
}
