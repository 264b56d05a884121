package lane_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
)

func Example() {
	req := &gate.Request{Effects: []gate.Effect{{Category: gate.Read, Words: "ls"}}}
	req.Lane = lane.CustomerOrProduction

	decision, _ := lane.Gate().Check(context.Background(), req)
	fmt.Println(decision.Allow, decision.Reason)
	// Output: false In the customer_or_production lane, every call needs a person's approval.
}

func TestGate(t *testing.T) {
	read, own := gate.Effect{Category: gate.Read}, gate.Effect{Category: gate.Read, Own: true}
	push := gate.Effect{Category: gate.Push, Rating: gate.Rating{Approval: true}}
	tests := []struct {
		name    string
		lane    gate.Lane
		effects []gate.Effect
		allow   bool
	}{
		{"ordinary call", lane.LocalDev, []gate.Effect{read}, true},
		{"ordinary call in a demo", lane.OperatorLiveDemo, []gate.Effect{read}, true},
		{"rated effect", lane.LocalDev, []gate.Effect{read, push}, false},
		{"production", lane.CustomerOrProduction, []gate.Effect{read}, false},
		{"production, no effect", lane.CustomerOrProduction, nil, false},
		{"production, own command", lane.CustomerOrProduction, []gate.Effect{own}, true},
		{"production, own command and more", lane.CustomerOrProduction, []gate.Effect{own, read}, false},
		{"unknown lane", "staging", []gate.Effect{read}, false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			req := &gate.Request{Effects: tt.effects}
			req.Lane = tt.lane
			decision, err := lane.Gate().Check(t.Context(), req)
			require.NoError(t, err)
			assert.Equal(t, tt.allow, decision.Allow)

			req.Approved = true
			decision, err = lane.Gate().Check(t.Context(), req)
			require.NoError(t, err)
			assert.True(t, decision.Allow)
		})
	}
}

func TestParse(t *testing.T) {
	l, err := lane.Parse(" Local_Dev\r")
	require.NoError(t, err)
	assert.Equal(t, lane.LocalDev, l)

	_, err = lane.Parse("local-dev")
	assert.ErrorContains(t, err, `did you mean "local_dev"?`)
	_, err = lane.Parse("prod")
	assert.ErrorContains(t, err, "use one of: local_dev, operator_live_demo, customer_or_production")
}
