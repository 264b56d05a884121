// Package evidencetest checks that an [evidence.Store] keeps its contract.
package evidencetest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
)

// Run checks each rule in a subtest of that name, on an empty store from newStore.
func Run(t *testing.T, newStore func(*testing.T) evidence.Store) {
	t.Helper()
	for _, rule := range []struct {
		name  string
		check func(*testing.T, evidence.Store)
	}{
		{"starts empty", startsEmpty},
		{"gives back what it stored", givesBack},
		{"chains records", chains},
		{"keeps its own copy", keepsCopy},
		{"loses no concurrent append", losesNone},
		{"filters", filters},
		{"lets a reader stop and append", letsReader},
		{"obeys its context", obeysContext},
	} {
		t.Run(rule.name, func(t *testing.T) { rule.check(t, newStore(t)) })
	}
}

func startsEmpty(t *testing.T, s evidence.Store) {
	t.Helper()
	assert.Empty(t, read(t, s, evidence.Filter{}))
}

func givesBack(t *testing.T, s evidence.Store) {
	t.Helper()
	full := decision("it's \"quoted\" \\ <b> \x1b[31m \x00 \xff \u2028 世界\n\t")
	full.Effects = []gate.Effect{{Category: gate.Push, Args: []string{"push", ""}, Rating: gate.Rating{Tier: gate.Medium, Approval: true}}}
	full.Shadow = []evidence.Finding{{Gate: "plan", Reason: "drift"}}
	want := []evidence.Record{
		add(t, s, full),
		add(t, s, decision(strings.Repeat("long ", evidence.MaxRecordSize))),
		add(t, s, evidence.Record{Event: evidence.VerificationResult, ExitCode: new(0), Output: "ok"}),
		add(t, s, evidence.Record{Event: evidence.Declaration, SessionID: "'; --", Expires: time.Now()}),
	}
	assert.Equal(t, want, read(t, s, evidence.Filter{}))
	requireSound(t, s, len(want))
}

func chains(t *testing.T, s evidence.Store) {
	t.Helper()
	previous := strings.Repeat("0", 64)
	for seq := range int64(3) {
		r := add(t, s, decision("ls"))
		assert.Equal(t, seq+1, r.Seq)
		assert.Equal(t, previous, r.PrevHash)
		previous = r.Hash
	}
	requireSound(t, s, 3)
}

func keepsCopy(t *testing.T, s evidence.Store) {
	t.Helper()
	r := decision("ls")
	r.Shadow = []evidence.Finding{{Gate: "plan", Reason: "drift"}}
	add(t, s, r).Shadow[0].Reason = "changed by the writer"
	for _, r := range read(t, s, evidence.Filter{}) {
		r.Shadow[0].Gate = "changed by a reader"
	}
	requireSound(t, s, 1)
}

func losesNone(t *testing.T, s evidence.Store) {
	t.Helper()
	const writers, each = 8, 75
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			for i := range each {
				r := decision(fmt.Sprint(i))
				r.SessionID = fmt.Sprint(writer)
				_, err := evidence.Append(t.Context(), s, r)
				assert.NoError(t, err)
			}
		})
	}
	group.Wait()
	next := map[string]int{}
	for _, r := range read(t, s, evidence.Filter{}) {
		require.Equal(t, fmt.Sprint(next[r.SessionID]), r.Command, "each writer's records come in its order")
		next[r.SessionID]++
	}
	requireSound(t, s, writers*each)
}

func filters(t *testing.T, s evidence.Store) {
	t.Helper()
	at := func(hour int) time.Time { return time.Date(2030, 1, 1, hour, 0, 0, 0, time.UTC) }
	const call = evidence.GuardrailDecision
	for i, r := range []evidence.Record{
		{Event: call, SessionID: "a", Decision: evidence.Allow, RiskTier: gate.Low, Command: `"decision":"block"`},
		{Event: call, SessionID: "ab", Decision: evidence.Block, RiskTier: gate.High, Gate: "tier"},
		{Event: call, SessionID: `"%`, Decision: evidence.Block, RiskTier: gate.Low, Gate: "plan"},
		{Event: call, SessionID: "a", Decision: evidence.Allow, RiskTier: gate.Medium, Shadow: []evidence.Finding{{Gate: "plan"}}},
		{Event: evidence.Compaction, SessionID: "a"},
	} {
		r.Timestamp = at(i + 1)
		add(t, s, r)
	}
	for filter, want := range map[evidence.Filter][]int64{
		{SessionID: "a"}:                           {1, 4, 5},
		{SessionID: `"%`}:                          {3},
		{SessionID: "nobody"}:                      nil,
		{Event: evidence.Compaction}:               {5},
		{Decision: evidence.Block}:                 {2, 3},
		{Gate: "plan"}:                             {3},
		{Shadow: true, Gate: "plan"}:               {4},
		{RiskTier: gate.Low}:                       {1, 3},
		{Since: at(2), Until: at(4)}:               {2, 3},
		{SessionID: "a", Decision: evidence.Allow}: {1, 4},
	} {
		var got []int64
		for _, r := range read(t, s, filter) {
			got = append(got, r.Seq)
		}
		assert.Equal(t, want, got, "%+v", filter)
	}
}

func letsReader(t *testing.T, s evidence.Store) {
	t.Helper()
	add(t, s, decision("first"))
	add(t, s, decision("second"))
	for r, err := range s.Records(t.Context(), evidence.Filter{}) {
		require.NoError(t, err)
		if r.Command == "first" {
			add(t, s, decision("while reading"))
			break
		}
	}
	requireSound(t, s, 3)
}

func obeysContext(t *testing.T, s evidence.Store) {
	t.Helper()
	add(t, s, decision("ls"))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := evidence.Append(ended, s, decision("too late"))
	assert.ErrorIs(t, err, context.Canceled)
	_, err = evidence.Verify(ended, s)
	assert.ErrorIs(t, err, context.Canceled)
	requireSound(t, s, 1)
}

func decision(command string) evidence.Record {
	return evidence.Record{
		Event: evidence.GuardrailDecision, SessionID: "session", Cwd: "/project", Lane: "local_dev",
		Decision: evidence.Allow, RiskTier: gate.Low, Command: command,
	}
}

func add(t *testing.T, s evidence.Store, r evidence.Record) evidence.Record {
	t.Helper()
	stored, err := evidence.Append(t.Context(), s, r)
	require.NoError(t, err)
	return stored
}

func read(t *testing.T, s evidence.Store, f evidence.Filter) (records []evidence.Record) {
	t.Helper()
	for r, err := range s.Records(t.Context(), f) {
		require.NoError(t, err)
		records = append(records, r)
	}
	return records
}

func requireSound(t *testing.T, s evidence.Store, records int) {
	t.Helper()
	audit, err := evidence.Verify(t.Context(), s)
	require.NoError(t, err)
	require.Nil(t, audit.Fault, "the chain is broken: %v", audit.Fault)
	require.EqualValues(t, records, audit.Records)
}
