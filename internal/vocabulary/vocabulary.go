// Package vocabulary lists the names that people write in a policy or an
// environment, so that each place that checks them knows them all.
package vocabulary

import (
	"reflect"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

// Steering lists the variables that choose a hook's phase, lane, policy and state.
var Steering = []string{"DHF_HOME", "DHF_LANE", "DHF_PHASE", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}

// Of returns the values of t, or nil if t is no enumeration.
func Of(t reflect.Type) []string {
	switch t {
	case reflect.TypeFor[gate.Category]():
		return names(gate.Categories()...)
	case reflect.TypeFor[gate.Capability]():
		return names(gate.CanRead, gate.CanWrite, gate.CanNetwork, gate.CanRemote, gate.CanSubagent, gate.CanRun)
	case reflect.TypeFor[gate.Access]():
		return names(gate.Reads, gate.Writes, gate.Deletes)
	case reflect.TypeFor[gate.Zone]():
		return names(gate.Protected, gate.Persistence, gate.Scratch, gate.Governed, gate.Outside)
	case reflect.TypeFor[gate.Tier]():
		return names(gate.Low, gate.Medium, gate.High)
	case reflect.TypeFor[gate.Lane]():
		return names(lane.All()...)
	case reflect.TypeFor[gate.Phase]():
		return names(phase.All()...)
	}
	return nil
}

// For returns the values of the enumeration S.
func For[S ~string]() []string { return Of(reflect.TypeFor[S]()) }

func names[S ~string](values ...S) []string {
	list := make([]string, len(values))
	for i, value := range values {
		list[i] = string(value)
	}
	return list
}
