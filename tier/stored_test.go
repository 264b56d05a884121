package tier_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/generated"
	"github.com/dhfgate/dhf/tier"
)

func TestDefaultIsCurrent(t *testing.T) {
	var policy struct{ Rules []tier.Rule }
	require.NoError(t, yaml.Unmarshal([]byte(tier.DefaultPolicy()), &policy))
	want, err := compile(t, policy.Rules...).MarshalBinary()
	require.NoError(t, err)
	generated.Check(t, "default.compiled", want)
}

func TestStoredRulesRateAlike(t *testing.T) {
	rules := tier.Default().TightenedBy(compile(t,
		tier.Rule{ID: "ask", When: `effect.program == "make"`, Tier: gate.Low, Approval: true, Reason: "Why.", Remedy: "How."}))
	data, err := rules.MarshalBinary()
	require.NoError(t, err)

	var loaded tier.Rules
	require.NoError(t, loaded.UnmarshalBinary(data))
	assert.Equal(t, gate.Rating{Tier: gate.Medium, Rule: "ask", Approval: true, Reason: "Why.", Remedy: "How."},
		rate(t, &loaded, gate.Effect{Category: gate.Run, Program: "make"}))

	for end := range data {
		assert.Error(t, new(tier.Rules).UnmarshalBinary(data[:end]), "cut at byte %d", end)
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	data, err := tier.Default().MarshalBinary()
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var rules tier.Rules
		if rules.UnmarshalBinary(data) != nil {
			return
		}
		req := &gate.Request{Effects: []gate.Effect{{Category: gate.Run}}}
		if rules.Rate(t.Context(), req) != nil {
			assert.Equal(t, gate.High, req.Tier())
		}
	})
}
