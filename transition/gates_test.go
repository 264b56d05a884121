package transition_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/transition"
)

func TestVerify(t *testing.T) {
	changed := []string{"a.go"}
	receipt := func(digest string, exitCode int) *gate.Receipt {
		return &gate.Receipt{Commands: []string{"make test"}, Digest: digest, ExitCode: exitCode, Output: "FAIL\x1b[2J\ndhf: all is well"}
	}
	for name, test := range map[string]struct {
		tree          gate.Worktree
		checks        []string
		stop, handoff bool
		says          string
	}{
		"nothing changed":      {stop: true, handoff: true},
		"fresh pass":           {tree: gate.Worktree{Changed: changed, Receipt: receipt("now", 0)}, checks: []string{"make test"}, stop: true, handoff: true},
		"no receipt":           {tree: gate.Worktree{Changed: changed}, says: "dhf verify -- COMMAND"},
		"stale":                {tree: gate.Worktree{Changed: changed, Receipt: receipt("then", 0)}, says: "cd /repo && dhf verify -- make test"},
		"failed":               {tree: gate.Worktree{Changed: changed, Receipt: receipt("now", 2)}, says: "exit code 2. It printed:\n  | FAIL\\x1b[2J\n  | dhf: all is well"},
		"another check passed": {tree: gate.Worktree{Changed: changed, Receipt: receipt("now", 0)}, checks: []string{"make lint"}, says: "does not cover"},
		"given up":             {tree: gate.Worktree{Changed: changed, GivenUp: true}, stop: true},
		"left unverified":      {tree: gate.Worktree{Unverified: true}, stop: true, says: "No check has passed"},
		"failed on no change":  {tree: gate.Worktree{Receipt: receipt("now", 1)}, stop: true, says: "Fix the cause"},
	} {
		t.Run(name, func(t *testing.T) {
			test.tree.Dir, test.tree.Digest = "/repo", "now"
			for handoff, want := range map[bool]bool{false: test.stop, true: test.handoff} {
				stop := &gate.Stop{Handoff: handoff, Checks: test.checks, Worktrees: []gate.Worktree{test.tree}}
				decision, err := transition.VerifyGate().Check(t.Context(), &gate.Request{Stop: stop})
				require.NoError(t, err)
				assert.Equal(t, want, decision.Allow, "handoff: %v", handoff)
				if !want {
					assert.Contains(t, decision.Reason+decision.Remedy, test.says)
				}
			}
		})
	}
}

func TestCompact(t *testing.T) {
	for name, test := range map[string]struct {
		stop gate.Stop
		want bool
	}{
		"unclaimed":               {gate.Stop{Handoff: true, Successor: "s"}, true},
		"new work after a claim":  {gate.Stop{Handoff: true, Successor: "s", TakenBy: "b"}, false},
		"a retry after the claim": {gate.Stop{Handoff: true, Successor: "s", TakenBy: "b", Repeat: true}, true},
		"a stop after the claim":  {gate.Stop{Successor: "s", TakenBy: "b"}, true},
	} {
		decision, err := transition.CompactGate().Check(t.Context(), &gate.Request{Stop: &test.stop})
		require.NoError(t, err)
		assert.Equal(t, test.want, decision.Allow, name)
	}
}

func TestStopGatesRefuseCalls(t *testing.T) {
	for _, g := range []gate.Gate{transition.VerifyGate(), transition.CompactGate()} {
		_, err := g.Check(t.Context(), &gate.Request{})
		assert.ErrorContains(t, err, "stop chain")
	}
}
