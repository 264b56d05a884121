package scope_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/scope"
)

func TestGateRefusesChangesOnly(t *testing.T) {
	for zone, open := range map[gate.Zone]bool{gate.Governed: true, gate.Scratch: true, gate.Protected: false, gate.Persistence: false, gate.Outside: false} {
		for _, access := range []gate.Access{gate.Reads, gate.Writes, gate.Deletes} {
			decision, err := scope.Gate().Check(t.Context(), &gate.Request{Effects: []gate.Effect{{Zone: zone, Access: access}}})
			require.NoError(t, err)
			assert.Equal(t, open || access == gate.Reads, decision.Allow, "%s %s", access, zone)
		}
	}
}

func TestPlanGate(t *testing.T) {
	change := func(access gate.Access, path string, zone gate.Zone) []gate.Effect {
		return []gate.Effect{{Access: access, Path: path, Zone: zone}}
	}
	tests := []struct {
		name     string
		effects  []gate.Effect
		proposed []string
		drift    bool
	}{
		{"glob", change(gate.Writes, "/w/src/retry/a/b.go", gate.Governed), nil, false},
		{"folder", change(gate.Deletes, "/w/docs/a.md", gate.Governed), nil, false},
		{"name like a glob", change(gate.Writes, "/w/app/[id]/page.tsx", gate.Governed), nil, false},
		{"making a parent", change(gate.Writes, "/w/src", gate.Governed), nil, false},
		{"git state", change(gate.Writes, "/w/.git/index", gate.Governed), nil, false},
		{"scratch", change(gate.Writes, "/tmp/a", gate.Scratch), nil, false},
		{"read", change(gate.Reads, "/w/main.go", gate.Governed), nil, false},
		{"narrowing", nil, []string{"docs"}, false},
		{"elsewhere", change(gate.Writes, "/w/main.go", gate.Governed), nil, true},
		{"deleting a parent", change(gate.Deletes, "/w/src", gate.Governed), nil, true},
		{"widening", nil, []string{"docs", "**"}, true},
	}
	for _, tt := range tests {
		for _, enforced := range []bool{false, true} {
			req := &gate.Request{Effects: tt.effects}
			req.Root = "/w"
			req.Plan = gate.Plan{Frozen: []string{"src/retry/**", "docs", "app/[id]"}, Proposed: tt.proposed, Enforced: enforced}
			decision, err := scope.PlanGate().Check(t.Context(), req)
			require.NoError(t, err)
			assert.Equal(t, tt.drift, !decision.Allow, tt.name)
			assert.Equal(t, tt.drift && enforced, !decision.Permits(), tt.name)
		}
	}
}
