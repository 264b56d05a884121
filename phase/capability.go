package phase

import (
	"context"
	"fmt"
	"slices"

	"github.com/dhfgate/dhf/gate"
)

// CapabilityGate returns the gate that refuses any effect whose capability the
// phase does not grant.
func CapabilityGate() gate.Gate { return gate.Func(checkCapability) }

func checkCapability(_ context.Context, req *gate.Request) (gate.Decision, error) {
	effect := firstUngranted(req, req.Phase)
	if effect == nil {
		return gate.Allow(), nil
	}
	why := origin(req)
	if known(req.Phase) {
		why = fmt.Sprintf("The %s phase does not grant %s.", req.Phase, effect.Capability())
	}
	decision := gate.Decision{Reason: effect.String() + " " + why, Effect: effect}

	// Development comes first, because most tasks reach it and would otherwise
	// be stopped a second time. Ship comes last, because it takes a person.
	candidates := []gate.Phase{Development, Research, Validation, Review, Planning, Requirements, Handoff, Ship}
	i := slices.IndexFunc(candidates, func(p gate.Phase) bool { return firstUngranted(req, p) == nil })
	ownerChose := req.PhaseSource == gate.FromHarness || req.PhaseSource == gate.FromOwner
	switch {
	case i < 0:
		decision.Remedy = "No phase grants all that this call needs. Split it up, or ask the person you work for to run it."
	case ownerChose || !declarable(candidates[i]):
		decision.Remedy, decision.Retry = ownerRemedy(req, candidates[i]), true
	default:
		decision.Remedy, decision.Retry = declareRemedy(req, candidates[i]), true
	}
	return decision, nil
}

// firstUngranted returns the first effect of req that phase p does not allow.
func firstUngranted(req *gate.Request, p gate.Phase) *gate.Effect {
	for i := range req.Effects {
		if effect := &req.Effects[i]; !Config(req.PhaseCells).Allows(p, effect.Capability()) {
			return effect
		}
	}
	return nil
}
