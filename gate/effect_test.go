package gate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/gate"
)

func TestCapability(t *testing.T) {
	want := map[gate.Category]gate.Capability{
		gate.Read: gate.CanRead, gate.Secret: gate.CanRead,
		gate.RepoWrite: gate.CanWrite, gate.Destructive: gate.CanWrite,
		gate.Run: gate.CanRun, gate.DynamicExec: gate.CanRun,
		gate.Network: gate.CanNetwork, gate.Push: gate.CanNetwork,
		gate.Release: gate.CanRemote, gate.Remote: gate.CanRemote,
		gate.Subagent: gate.CanSubagent,
	}
	for _, category := range gate.Categories() {
		assert.Equal(t, want[category], (&gate.Effect{Category: category}).Capability(), category)
	}
	assert.Equal(t, gate.CanRun, (&gate.Effect{}).Capability(), "an effect of no category is not a read")
	assert.Equal(t, gate.CanNetwork, (&gate.Effect{Category: gate.Destructive, Needs: gate.CanNetwork}).Capability())
}

func TestRequestTier(t *testing.T) {
	tier := func(tiers ...gate.Tier) gate.Tier {
		var req gate.Request
		for _, tier := range tiers {
			req.Effects = append(req.Effects, gate.Effect{Rating: gate.Rating{Tier: tier}})
		}
		return req.Tier()
	}
	assert.Equal(t, gate.Low, tier())
	assert.Equal(t, gate.Medium, tier(gate.Medium, gate.Low))
	assert.Equal(t, gate.High, tier(gate.Low, gate.High, gate.Medium))
	assert.Equal(t, gate.High, tier(gate.Low, ""), "unrated")
}

func TestEffectString(t *testing.T) {
	tests := map[string]gate.Effect{
		"`rm a` would delete /w/a.":                       {Words: "rm a", Path: "/w/a", Access: gate.Deletes},
		"`git push` would push to origin main.":           {Words: "git push", Category: gate.Push, Remote: "origin", Branch: "main"},
		"`x` would lose all.":                             {Words: "x", Detail: "would lose all", Path: "/w/a"},
		"`a\\n\\x1b[2J\\u202eb` only reads.":              {Words: "a\n\x1b[2J\u202eb", Category: gate.Read},
		"`make` would run code that dhf cannot see into.": {Program: "make", Category: gate.Run},
	}
	for want, effect := range tests {
		assert.Equal(t, want, effect.String())
	}
	assert.Less(t, len((&gate.Effect{Words: strings.Repeat("é", 1<<20)}).String()), 400)
}

func TestGetenvTakesTheLastExactName(t *testing.T) {
	s := gate.Session{Env: []string{"A=1", "AB=2", "A=x=y", "EMPTY=", "BARE"}}
	assert.Equal(t, "x=y", s.Getenv("A"))
	_, set := s.LookupEnv("EMPTY")
	assert.True(t, set)
	_, set = s.LookupEnv("BARE")
	assert.False(t, set)
}
