package phase_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/phase"
)

func Example() {
	cfg := phase.Config{phase.Review: {gate.CanNetwork: true}}
	fmt.Println(cfg.Grants(phase.Review))
	fmt.Println(cfg.Grants(""))
	// Output:
	// [read network subagent run]
	// [read]
}

func TestDefaultTable(t *testing.T) {
	want := map[gate.Phase]string{
		phase.Research:     "[read network subagent run]",
		phase.Requirements: "[read]",
		phase.Planning:     "[read subagent]",
		phase.Development:  "[read repo_write network subagent run]",
		phase.Validation:   "[read subagent run]",
		phase.Review:       "[read subagent run]",
		phase.Ship:         "[read repo_write network remote subagent run]",
		phase.Handoff:      "[read]",
		"":                 "[read]",
		"developmint":      "[read]",
	}
	for p, grants := range want {
		assert.Equal(t, grants, fmt.Sprint(phase.Config{}.Grants(p)), p)
	}
}

func TestConfigCannotOpenWhatIsNoPhase(t *testing.T) {
	cfg := phase.Config{"": {gate.CanWrite: true}, phase.Ship: {gate.CanRemote: false, gate.CanRead: false}}
	assert.False(t, cfg.Allows("", gate.CanWrite))
	assert.False(t, cfg.Allows(phase.Ship, gate.CanRemote))
	assert.True(t, cfg.Allows(phase.Ship, gate.CanRead))
}

func TestResolve(t *testing.T) {
	now := time.Now()
	review := phase.Setting{Phase: phase.Review}
	declared := phase.Setting{Phase: phase.Development, Expires: now.Add(time.Second)}
	lapsed := phase.Setting{Phase: phase.Ship, Expires: now}
	tests := []struct {
		name            string
		harness         gate.Phase
		owner, declared phase.Setting
		want            gate.Phase
		source          gate.Source
	}{
		{"harness first", " Planning\r", review, declared, phase.Planning, gate.FromHarness},
		{"a typo still wins", "shipp", review, declared, "shipp", gate.FromHarness},
		{"then the owner", "", review, declared, phase.Review, gate.FromOwner},
		{"then the agent", "", lapsed, declared, phase.Development, gate.FromAgent},
		{"then nobody", "", lapsed, lapsed, "", ""},
	}
	for _, tt := range tests {
		setting, source := phase.Resolve(now, tt.harness, tt.owner, tt.declared)
		assert.Equal(t, tt.want, setting.Phase, tt.name)
		assert.Equal(t, tt.source, source, tt.name)
	}
}

func TestDeclare(t *testing.T) {
	now := time.Now()
	setting, err := phase.Declare(now, gate.Declaration{Phase: "Development", Reason: "fix"})
	require.NoError(t, err)
	assert.Equal(t, phase.Setting{Phase: phase.Development, Reason: "fix", Expires: now.Add(8 * time.Hour)}, setting)

	for want, d := range map[string]gate.Declaration{
		"only a person":         {Phase: "SHIP", Reason: "x"},
		`did you mean "review"`: {Phase: "revisw", Reason: "x"},
		"needs a reason":        {Phase: phase.Review, Reason: " "},
		"24 hours, not 25h":     {Phase: phase.Review, Reason: "x", TTL: 25 * time.Hour},
		"24 hours, not -1s":     {Phase: phase.Review, Reason: "x", TTL: -time.Second},
	} {
		_, err := phase.Declare(now, d)
		assert.ErrorContains(t, err, want)

		decision, err := phase.Gate().Check(t.Context(), &gate.Request{Declaration: &d})
		require.NoError(t, err)
		assert.False(t, decision.Allow)
		assert.Contains(t, decision.Reason, want)
	}
}

func TestCapabilityRemedyWorks(t *testing.T) {
	tests := []struct {
		name     string
		phase    gate.Phase
		source   gate.Source
		category gate.Category
		cells    phase.Config
		remedy   string
		retry    bool
	}{
		{"no phase", "", "", gate.RepoWrite, nil, "dhf declare development --reason", true},
		{"declared", phase.Review, gate.FromAgent, gate.Network, nil, "dhf declare development", true},
		{"ship is not declared", phase.Development, gate.FromAgent, gate.Release, nil, "dhf phase set ship", true},
		{"the owner chose", phase.Review, gate.FromOwner, gate.RepoWrite, nil, "dhf phase set development", true},
		{"the harness chose", phase.Review, gate.FromHarness, gate.RepoWrite, nil, "DHF_PHASE=development", true},
		{"changed cells", "", "", gate.Network, phase.Config{phase.Development: {gate.CanNetwork: false}}, "dhf declare research", true},
		{"no phase would do", phase.Ship, gate.FromOwner, gate.Release, phase.Config{phase.Ship: {gate.CanRemote: false}}, "No phase grants", false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			req := &gate.Request{PhaseSource: tt.source, PhaseCells: tt.cells, CLI: "dhf", HasCLI: true}
			req.Phase, req.Effects = tt.phase, []gate.Effect{{Category: gate.Read}, {Category: tt.category, Words: "act"}}
			decision, err := phase.CapabilityGate().Check(t.Context(), req)
			require.NoError(t, err)
			assert.False(t, decision.Allow)
			assert.Contains(t, decision.Reason, "`act`")
			assert.Contains(t, decision.Remedy, tt.remedy)
			assert.Equal(t, tt.retry, decision.Retry)
		})
	}
}
