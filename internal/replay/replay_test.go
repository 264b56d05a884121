package replay_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/replay"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

func load(tb testing.TB, text string) *policy.Set {
	tb.Helper()
	set, err := policy.Load(policy.Source{Text: text}, nil)
	require.NoError(tb, err)
	return set
}

// A replay must foretell what a guard with the draft really says, from any
// policy to any other.
func TestForetellsTheGuard(t *testing.T) {
	home := realpath.Of(t.TempDir())
	root := filepath.Join(home, "app")
	require.NoError(t, os.MkdirAll(filepath.Join(root, "dist"), 0o700))
	policies := []string{
		"",
		"rules: {id: free, when: effect.category == 'push', tier: medium}",
		"rules: {id: ask, when: effect.category != 'read', tier: medium, approval: true}",
		"rules: {id: no, when: effect.path.under('docs'), tier: high}",
		"phases: {review: {repo_write: true}, development: {run: false}}",
		"scope: {roots: ~/lib}",
		"scope: {scratch: [src, ~/lib]}",
		"scope: {protected: src/api}",
		"plan: {enforce: true}",
	}
	// Under this one, records would not tell that dist is build output or docs is drift.
	recordable := len(policies)
	policies = append(policies, "scope: {protected: dist, scratch: docs}")
	var calls []gate.Call
	for _, p := range []gate.Phase{phase.Development, phase.Review} {
		for _, command := range []string{
			"dhf plan freeze src", "cat docs/a", "touch docs/a", "touch src/api/a", "touch dist/a", "touch ~/lib/a", "rm -r src",
			"touch .git/hooks/pre-push", "go test", "git push origin main", "git push origin main && ssh web1",
		} {
			calls = append(calls, gate.Call{Command: command, Session: gate.Session{ID: string(p), Root: root, Home: home, Phase: p, Env: []string{}}})
		}
	}
	calls = append(calls, gate.Call{Command: "cat docs/a", Session: gate.Session{ID: "live", Root: root, Home: home, Lane: lane.CustomerOrProduction}})

	logs, verdicts := make([]*evidence.File, len(policies)), make([][]dhf.Verdict, len(policies))
	for i, text := range policies {
		logs[i] = evidence.NewFile(t.TempDir())
		guard, err := dhf.New(dhf.Config{Policy: text, Evidence: logs[i]})
		require.NoError(t, err)
		for _, call := range calls {
			verdicts[i] = append(verdicts[i], guard.Check(t.Context(), call).Verdict())
		}
	}
	for i, current := range policies[:recordable] {
		for j, draft := range policies {
			want, got := map[string]int{}, map[string]int{}
			for k, call := range calls {
				if verdicts[i][k] != verdicts[j][k] {
					want[fmt.Sprint(call.Command, ": ", verdicts[i][k], " to ", verdicts[j][k])]++
				}
			}
			run := replay.Replay{Current: load(t, current), Draft: load(t, draft), Home: home, Examples: len(calls)}
			report, err := run.Run(t.Context(), logs[i].Lines(t.Context(), evidence.Filter{}, evidence.Span{}))
			require.NoError(t, err)
			for _, group := range report.Groups {
				for _, example := range group.Examples {
					got[fmt.Sprint(example.Call, ": ", group.From, " to ", group.To)]++
				}
			}
			assert.Equal(t, want, got, "from %q to %q", current, draft)
			assert.Equal(t, len(calls), report.Replayed)
		}
	}
}

func TestReport(t *testing.T) {
	root := realpath.Of(t.TempDir())
	push := evidence.Record{
		Event: evidence.GuardrailDecision, Root: root, Lane: lane.LocalDev, Phase: phase.Ship, Decision: evidence.Allow, ApprovalID: "spent",
		Command: "git push", Effects: []gate.Effect{{Category: gate.Push, Rating: gate.Rating{Tier: gate.Medium, Rule: "push", Approval: true}}},
	}
	cut, foreign := push, push
	cut.Truncated = true
	foreign.Decision, foreign.Gate = evidence.Block, "freeze"
	log := func(end error) iter.Seq2[[]byte, error] {
		return func(yield func([]byte, error) bool) {
			for _, record := range []evidence.Record{push, cut, push, foreign, {Event: evidence.Handoff}, push} {
				record.SchemaVersion = evidence.SchemaVersion
				yield(json.Marshal(record))
			}
			yield([]byte("{"), end)
		}
	}
	run := replay.Replay{Current: load(t, ""), Draft: load(t, "rules: {id: free, when: 'true', tier: low}"), Home: root, Examples: 2}

	report, err := run.Run(t.Context(), log(nil))
	require.NoError(t, err)
	require.Len(t, report.Groups, 1)
	group := report.Groups[0]
	assert.Equal(t, "approval allow lane push 3", fmt.Sprintf("%s %s %s %s %d", group.From, group.To, group.Gate, group.Rule, group.Count))
	assert.Len(t, group.Examples, 2)
	assert.Equal(t, 3, report.Replayed)
	assert.Len(t, report.Skipped, 3)

	torn := errors.New("torn")
	_, err = run.Run(t.Context(), log(torn))
	assert.ErrorIs(t, err, torn)
}

func BenchmarkReplay(b *testing.B) {
	root := realpath.Of(b.TempDir())
	line, err := json.Marshal(evidence.Record{
		SchemaVersion: evidence.SchemaVersion, Event: evidence.GuardrailDecision, Root: root, Lane: lane.LocalDev, Phase: phase.Development,
		Decision: evidence.Allow, Command: "touch docs/a",
		Effects: []gate.Effect{{Category: gate.RepoWrite, Access: gate.Writes, Path: filepath.Join(root, "docs", "a"), Zone: gate.Governed}},
	})
	require.NoError(b, err)
	run := replay.Replay{Current: load(b, ""), Draft: load(b, "scope: {protected: docs}"), Home: root}
	b.ReportAllocs()
	report, err := run.Run(b.Context(), func(yield func([]byte, error) bool) {
		for b.Loop() {
			yield(line, nil)
		}
	})
	require.NoError(b, err)
	require.Equal(b, report.Replayed, report.Changed)
}
