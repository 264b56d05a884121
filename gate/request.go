package gate

import "time"

// A Request is all that the guard has worked out about one call or stop.
// Gates must not change it.
type Request struct {
	// Call is the proposed call, with every field of its session resolved and
	// its paths free of symbolic links. At a stop only the session is set.
	Call
	// PhaseSource says who chose the phase.
	PhaseSource Source `json:"phase_source,omitempty"`
	// Effects lists what the call would do, rated, in the order of its words.
	Effects []Effect `json:"effects"`
	// Declaration is the phase that the call declares, if it declares one.
	Declaration *Declaration `json:"declaration,omitempty"`
	// Approved means that a person has approved all that needs it in this call.
	Approved bool `json:"approved,omitempty"`
	// Plan is where the task means to write.
	Plan Plan `json:"plan,omitzero"`
	// PhaseCells holds the cells of the phase table that the policy changes.
	PhaseCells map[Phase]map[Capability]bool `json:"-"`
	// Stop holds the facts of a stop or handoff. It is nil for a call.
	Stop *Stop `json:"stop,omitempty"`
	// CLI is how the agent's shell can run the dhf command, for use in remedies.
	CLI string `json:"-"`
	// HasCLI means that a real dhf command shares the guard's state, so that a
	// remedy can send a person to it.
	HasCLI bool `json:"-"`
}

// Tier returns the highest tier among the effects, and [Low] if there are none.
func (r *Request) Tier() Tier {
	highest := Low
	for i := range r.Effects {
		switch r.Effects[i].Rating.Tier {
		case Low:
		case Medium:
			highest = Medium
		default:
			return High
		}
	}
	return highest
}

// A Source says who chose a phase. It is empty when nobody did.
type Source string

// The sources of a phase, in order of precedence.
const (
	FromHarness Source = "harness" // Session.Phase, which a hook takes from DHF_PHASE
	FromOwner   Source = "owner"   // dhf phase set
	FromAgent   Source = "agent"   // dhf declare
)

// A Declaration is an agent's statement of the phase that it works in.
type Declaration struct {
	Phase  Phase  `json:"phase"`
	Reason string `json:"reason"`
	// TTL is how long the declaration lasts. Zero means eight hours.
	TTL time.Duration `json:"ttl,omitempty"`
}

// A Plan says where a task means to write, in globs relative to the root.
type Plan struct {
	// Frozen is the plan in force. With none, no write is drift.
	Frozen []string `json:"frozen,omitempty"`
	// Proposed is the plan that the call would freeze, if it freezes one.
	Proposed []string `json:"proposed,omitempty"`
	// Enforced means that the policy blocks drift, instead of only recording it.
	Enforced bool `json:"enforced,omitempty"`
}
