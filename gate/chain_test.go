package gate_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
)

func answering(d gate.Decision, err error) gate.Gate {
	return gate.Func(func(context.Context, *gate.Request) (gate.Decision, error) { return d, err })
}

var (
	allowing  = answering(gate.Allow(), nil)
	blocking  = answering(gate.Block("No.", "Stop."), nil)
	panicking = gate.Func(func(context.Context, *gate.Request) (gate.Decision, error) { panic("out of cheese") })
)

func TestOnlyAnExplicitAllowPermits(t *testing.T) {
	tests := []struct {
		name   string
		gate   gate.Gate
		reason string
		failed bool
	}{
		{"refusal", blocking, "No.", false},
		{"zero decision", answering(gate.Decision{}, nil), "gave no reason", false},
		{"error", answering(gate.Decision{}, errors.New("disk on fire")), "disk on fire", true},
		{"error beside an allow", answering(gate.Allow(), errors.New("disk on fire")), "disk on fire", true},
		{"panic", panicking, "out of cheese", true},
		{"nil func", gate.Func(nil), "panic", true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			chain := gate.Chain{}.Add("before", allowing).Add("subject", tt.gate).Add("after", allowing)

			answers := chain.Run(t.Context(), &gate.Request{})
			assert.False(t, answers.Permit())
			assert.Len(t, answers, 3, "every gate runs")
			require.Len(t, answers.Refusals(), 1)
			refusal := answers.Refusals()[0]
			assert.Equal(t, "subject", refusal.Gate)
			assert.Contains(t, refusal.Reason, tt.reason)
			assert.Equal(t, tt.failed, refusal.Err != nil)

			shadowed := chain.Wrap("subject", gate.Shadow).Run(t.Context(), &gate.Request{})
			assert.True(t, shadowed.Permit())
			require.Len(t, shadowed.Findings(), 1)
			assert.Contains(t, shadowed.Findings()[0].Reason, tt.reason)
		})
	}
}

func TestEndedContextRefusesEvenInShadow(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	answers := gate.Chain{}.Add("a", gate.Shadow(allowing)).Run(ctx, &gate.Request{})
	assert.False(t, answers.Permit())
	assert.ErrorIs(t, answers[0].Err, context.Canceled)
}

func TestFaultyChainPermitsNothing(t *testing.T) {
	base := gate.Chain{}.Add("a", allowing)
	tests := map[string]gate.Chain{
		"has no gates":             {},
		"needs a name":             base.Add("", allowing),
		`gate "b" is nil`:          base.Add("b", nil),
		`gate "a" is nil`:          base.Replace("a", nil),
		`already has a gate named`: base.Add("a", allowing),
		`no gate named "z"`:        base.Wrap("z", gate.Shadow).Add("", nil),
	}
	for want, chain := range tests {
		t.Run(want, func(t *testing.T) {
			assert.ErrorContains(t, chain.Err(), want)
			assert.False(t, chain.Run(t.Context(), &gate.Request{}).Permit())
		})
	}
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	base := gate.Chain{}.Add("a", allowing).Add("b", allowing).Add("c", allowing)
	left, right := base.Add("left", allowing), base.Add("right", allowing)
	replaced := base.Replace("b", blocking)

	assert.Equal(t, []string{"a", "b", "c", "left"}, left.Names())
	assert.Equal(t, []string{"a", "b", "c", "right"}, right.Names())
	assert.False(t, replaced.Run(t.Context(), &gate.Request{}).Permit())
	assert.True(t, base.Run(t.Context(), &gate.Request{}).Permit())
}
