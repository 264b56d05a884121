package dhf_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
)

const declare = "dhf declare development --reason 'fix it'"

func TestDeclarationHoldsForItsSessionUntilItLapses(t *testing.T) {
	s := newHome(t).Session("")
	subagent, other := s, s
	subagent.Subagent, other.ID = "helper", "another"
	synctest.Test(t, func(t *testing.T) {
		guard := newGuard(t, dhf.Config{})
		require.True(t, check(guard, s, declare+" --ttl 1h").Allowed)
		assert.True(t, check(guard, s, "touch a").Allowed)
		assert.True(t, check(guard, subagent, "touch a").Allowed)
		assert.False(t, check(guard, other, "touch a").Allowed)

		require.True(t, check(guard, subagent, "dhf declare review --reason look").Allowed)
		assert.False(t, check(guard, subagent, "touch a").Allowed)
		assert.True(t, check(guard, s, "touch a").Allowed, "a subagent speaks for itself")
		assert.Len(t, records(t, guard, evidence.Declaration), 2)

		time.Sleep(time.Hour)
		assert.False(t, check(guard, s, "touch a").Allowed)
	})
}

func TestDeclarationWithinACall(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{}), newHome(t).Session("")
	assert.False(t, check(guard, s, "touch a; "+declare).Allowed, "it comes too late")
	assert.False(t, check(guard, s, declare+" && cat .env").Allowed)
	assert.True(t, check(guard, s, "echo "+declare).Allowed)
	assert.False(t, check(guard, s, "touch a").Allowed, "none of those declared anything")

	assert.True(t, check(guard, s, declare+" && touch a").Allowed)
	assert.True(t, check(guard, s, "git commit -am x && dhf declare review --reason look").Allowed)
	assert.False(t, check(guard, s, "touch a").Allowed)
}

func TestOwnersPhaseOverrulesTheAgentUntilItEnds(t *testing.T) {
	s := newHome(t).Session("")
	synctest.Test(t, func(t *testing.T) {
		guard := newGuard(t, dhf.Config{})
		require.NoError(t, guard.SetPhase(t.Context(), s, phase.Review, time.Hour))
		assert.False(t, check(guard, s, declare+" && touch a").Allowed)
		assert.True(t, check(guard, s, declare).Allowed)
		assert.False(t, check(guard, s, "touch a").Allowed)

		time.Sleep(time.Hour)
		assert.True(t, check(guard, s, "touch a").Allowed)
	})
}

func TestOwnersSettingsReachWorktreesAndNestedRepositories(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{})
	h.Git("worktree", "add", "--quiet", h.Path("~/linked"))
	h.Git("init", "--quiet", "nested")
	h.Git("init", "--quiet", h.Path("~/other"))
	require.NoError(t, guard.SetLane(t.Context(), h.Session(""), lane.CustomerOrProduction))
	require.NoError(t, guard.SetPhase(t.Context(), h.Session(""), phase.Ship, 0))

	for dir, want := range map[string]string{"~/linked": "customer_or_production ship", "nested": "customer_or_production ", "~/other": "local_dev "} {
		s := h.Session("")
		s.ID, s.Root, s.Dir, s.Lane = dir, "", h.Path(dir), lane.LocalDev
		req := check(guard, s, "ls").Request
		assert.Equal(t, want, string(req.Lane)+" "+string(req.Phase), dir)
	}
}

func TestPlanInShadowRecordsDrift(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{})
	s := h.Session(phase.Development)
	for _, command := range []string{"touch early", "dhf plan freeze 'src/**'", "touch src/a", "touch README.md"} {
		assert.True(t, check(guard, s, command).Allowed, command)
	}
	status, err := guard.Status(t.Context(), s)
	require.NoError(t, err)
	want := dhf.PlanStatus{Mode: "shadow", ProductionStatus: "no_go", Frozen: []string{"src/**"}, Drifts: 1, Drifted: []string{h.Path("README.md")}}
	assert.Equal(t, want, status.Plan)
}

func TestOnlyAPersonWidensAnEnforcedPlan(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{Policy: "plan: {enforce: true}"}), newHome(t).Session(phase.Development)
	require.True(t, check(guard, s, "dhf plan freeze src").Allowed)
	for _, command := range []string{"touch README.md", "dhf plan freeze src README.md"} {
		assert.Equal(t, []string{scope.PlanName}, refusers(check(guard, s, command)), command)
	}
	assert.False(t, check(guard, s, "dhf plan clear").Allowed)

	require.NoError(t, guard.WidenPlan(t.Context(), s, "README.md"))
	assert.True(t, check(guard, s, "touch README.md src/a").Allowed)
}

func TestIdleSessionsAreForgottenAndBusyOnesAreNot(t *testing.T) {
	h := newHome(t)
	synctest.Test(t, func(t *testing.T) {
		guard := newGuard(t, dhf.Config{})
		rootOf := func(id, dir string) string {
			s := h.Session("")
			s.ID, s.Root, s.Dir = id, "", dir
			return check(guard, s, "ls").Request.Root
		}
		rootOf("idle", h.Root)
		for range 5 {
			rootOf("busy", h.Root)
			time.Sleep(7 * 24 * time.Hour)
		}
		rootOf("new", h.Root)
		assert.Equal(t, h.Root, rootOf("busy", h.Dir))
		assert.Equal(t, h.Dir, rootOf("idle", h.Dir))
	})
}
