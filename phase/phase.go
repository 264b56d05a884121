// Package phase ties what an agent may do to the kind of work in progress.
//
// Each of the eight phases grants a set of capabilities, which [Config] holds
// and [CapabilityGate] enforces. [Resolve] finds the phase in force, and [Gate]
// keeps an agent's own declarations within bounds. With no phase, or an unknown
// one, an agent can only read.
package phase

import (
	"slices"

	"github.com/dhfgate/dhf/gate"
)

// The phases.
const (
	Research     gate.Phase = "research"
	Requirements gate.Phase = "requirements"
	Planning     gate.Phase = "planning"
	Development  gate.Phase = "development"
	Validation   gate.Phase = "validation"
	Review       gate.Phase = "review"
	Ship         gate.Phase = "ship"
	Handoff      gate.Phase = "handoff"
)

// All returns the phases in the order of a delivery.
func All() []gate.Phase {
	return []gate.Phase{Research, Requirements, Planning, Development, Validation, Review, Ship, Handoff}
}

// Config holds the cells of the phase table that differ from the default.
// The zero value is the default table.
type Config map[gate.Phase]map[gate.Capability]bool

// Allows reports whether phase p grants capability c. Reading is always
// granted, and nothing else is to a name that is no phase.
func (cfg Config) Allows(p gate.Phase, c gate.Capability) bool {
	if c == gate.CanRead {
		return true
	}
	if granted, changed := cfg[p][c]; changed && known(p) {
		return granted
	}
	return slices.Contains(defaults(p), c)
}

func defaults(p gate.Phase) []gate.Capability {
	switch p {
	case Research:
		return []gate.Capability{gate.CanNetwork, gate.CanSubagent, gate.CanRun}
	case Planning:
		return []gate.Capability{gate.CanSubagent}
	case Development:
		return []gate.Capability{gate.CanWrite, gate.CanNetwork, gate.CanSubagent, gate.CanRun}
	case Validation, Review:
		return []gate.Capability{gate.CanSubagent, gate.CanRun}
	case Ship:
		return []gate.Capability{gate.CanWrite, gate.CanNetwork, gate.CanRemote, gate.CanSubagent, gate.CanRun}
	}
	return nil
}

// Grants returns all that phase p grants, starting with reading.
func (cfg Config) Grants(p gate.Phase) []gate.Capability {
	all := []gate.Capability{gate.CanRead, gate.CanWrite, gate.CanNetwork, gate.CanRemote, gate.CanSubagent, gate.CanRun}
	return slices.DeleteFunc(all, func(c gate.Capability) bool { return !cfg.Allows(p, c) })
}

func known(p gate.Phase) bool { return slices.Contains(All(), p) }
