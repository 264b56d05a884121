package scope

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/internal/worktree"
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
	widen := func(globs []string) string {
		const ask = "Keep to the plan, or ask the person you work for to widen it"
		if !req.HasCLI {
			return ask + "."
		}
		return ask + ", in their own terminal: " + text.Line(shellword.In(req.Root, req.CLI+" plan freeze "+shellword.Join(globs...)))
	}
	for _, glob := range req.Plan.Proposed {
		if !slices.Contains(frozen, glob) {
			return gate.Block("That would widen the frozen plan ("+plan+").", widen(req.Plan.Proposed))
		}
	}
	var first *gate.Effect
	var names []string
	worktrees := worktree.In(req)
	for i := range req.Effects {
		if name := drift(req, worktrees, &req.Effects[i]); name != "" {
			first, names = cmp.Or(first, &req.Effects[i]), append(names, name)
		}
	}
	if first == nil {
		return gate.Allow()
	}
	slices.Sort(names)
	return gate.Decision{
		Reason: first.String() + " That drifts from the frozen plan (" + plan + ").",
		Remedy: widen(slices.Compact(names)),
		Retry:  true,
		Effect: first,
	}
}

// drift returns the name that the plan lacks for effect, or "". A plan holds for
// the same names in each worktree of the repository.
func drift(req *gate.Request, worktrees *worktree.Finder, effect *gate.Effect) string {
	if !effect.Changes() || effect.Zone != gate.Governed || effect.Path == "" {
		return ""
	}
	top, related := worktrees.Of(effect.Path)
	if !related {
		top = req.Root
	}
	// Any plan takes in git's own state, and the folders that lead to its files.
	planned := slices.ContainsFunc(append([]string{".git"}, req.Plan.Frozen...), func(glob string) bool {
		area := globArea(gate.Governed, top, glob)
		_, leadsThere := below(effect.Path, area.dir)
		_, literally := below(join(top, glob), effect.Path)
		return literally || area.match(effect.Path, false) >= 0 || leadsThere && effect.Access == gate.Writes
	})
	if planned {
		return ""
	}
	if name, ok := below(top, effect.Path); ok && name != "" {
		return name
	}
	return effect.Path
}
