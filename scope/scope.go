// Package scope decides where an agent may write.
//
// [Zones] sorts paths into the five zones, [Gate] refuses changes to the three
// that are off limits, and [PlanGate] watches for writes that drift from a
// frozen plan. Every zone can be read.
package scope

import (
	"cmp"
	"context"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/text"
)

// The names of this package's gates in the default chain.
const (
	Name     = "scope"
	PlanName = "plan"
)

// Config adds to the built-in zones. Each entry is a path or a glob, and covers
// all below it. It is absolute, starts with "~/", or is relative to the root.
type Config struct {
	// Roots are governed like the workspace itself.
	Roots []string
	// Protected paths can be changed in no phase and no lane.
	Protected []string
	// Scratch paths can be changed in every phase.
	Scratch []string
	// EnforcePlan blocks drift from a frozen plan, instead of only recording it.
	EnforcePlan bool
}

// Gate returns the gate that refuses a change to any zone but scratch and governed.
func Gate() gate.Gate { return gate.Func(check) }

func check(_ context.Context, req *gate.Request) (gate.Decision, error) {
	for i := range req.Effects {
		effect := &req.Effects[i]
		if !effect.Changes() {
			continue
		}
		var why, remedy string
		switch effect.Zone {
		case gate.Protected:
			why = "That is protected: only a person may change it."
			remedy = "Leave it as it is. If it must change, tell the person you work for what to do."
		case gate.Persistence:
			why = "That would run again after this session, so only a person may set it up."
			remedy = "Put what you wanted there in a file in the workspace, and ask the person you work for to install it."
		case gate.Outside:
			why = "That is outside the workspace, " + text.Line(req.Root) + "."
			remedy = "Use a path in the workspace or a temporary folder, or ask the person you work for to add the folder to scope.roots in their policy."
		default:
			continue
		}
		// The remedy of a destructive effect is another way to make the same change.
		if effect.Category != gate.Destructive {
			remedy = cmp.Or(effect.Remedy, remedy)
		}
		return gate.Decision{Reason: effect.String() + " " + why, Remedy: remedy, Effect: effect}, nil
	}
	return gate.Allow(), nil
}
