package evidence_test

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
)

// callSize is a little less than the size of the line of a call.
const callSize = 680

// call returns the record of an ordinary call.
func call(command string) evidence.Record {
	const dir = "/home/someone/project"
	return evidence.Record{
		Event: evidence.GuardrailDecision, SessionID: "3f0c1e52-7a41-4c55-9d0e-2b6f8a9c4d17", Cwd: dir, Root: dir,
		Lane: "local_dev", Phase: "development", Decision: evidence.Allow, RiskTier: gate.Medium,
		ToolName: "Bash", Command: command, PolicyDigest: "5d41402abc4b2a76",
		Effects: []gate.Effect{{
			Category: gate.Run, Words: command, Program: "go", Args: []string{"test", "./..."}, Dir: dir,
			Rating: gate.Rating{Tier: gate.Medium, Rule: "run"},
		}},
	}
}

func add(tb testing.TB, s evidence.Store, r evidence.Record) evidence.Record {
	tb.Helper()
	stored, err := evidence.Append(tb.Context(), s, r)
	require.NoError(tb, err)
	return stored
}

// fill appends the calls "call 1" to "call n".
func fill(tb testing.TB, s evidence.Store, n int) {
	tb.Helper()
	for i := range n {
		add(tb, s, call(fmt.Sprint("call ", i+1)))
	}
}

func collect(tb testing.TB, records iter.Seq2[evidence.Record, error]) (all []evidence.Record) {
	tb.Helper()
	for r, err := range records {
		require.NoError(tb, err)
		all = append(all, r)
	}
	return all
}

// last returns the last n records that f matches.
func last(tb testing.TB, log *evidence.File, f evidence.Filter, n int) (records []evidence.Record) {
	tb.Helper()
	for line, err := range log.Lines(tb.Context(), f, evidence.Span{Last: n}) {
		require.NoError(tb, err)
		records = append(records, parse(tb, line))
	}
	return records
}

func parse(tb testing.TB, line []byte) evidence.Record {
	tb.Helper()
	r, err := evidence.Parse(line)
	require.NoError(tb, err)
	return r
}

func all(tb testing.TB, s evidence.Store) []evidence.Record {
	tb.Helper()
	return collect(tb, s.Records(tb.Context(), evidence.Filter{}))
}

func audit(tb testing.TB, s evidence.Store) evidence.Audit {
	tb.Helper()
	a, err := evidence.Verify(tb.Context(), s)
	require.NoError(tb, err)
	return a
}

func requireSound(tb testing.TB, s evidence.Store) evidence.Audit {
	tb.Helper()
	a := audit(tb, s)
	require.Nil(tb, a.Fault, "%v", a.Fault)
	return a
}

// newLog returns a file store that starts a new file after about so many calls.
func newLog(tb testing.TB, callsPerFile int64) (*evidence.File, string) {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "evidence")
	log := evidence.NewFile(dir)
	log.SegmentSize = callsPerFile * callSize
	return log, dir
}

func files(tb testing.TB, dir string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	require.NoError(tb, err)
	return paths
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	return data
}

func writeFile(tb testing.TB, path string, data []byte) {
	tb.Helper()
	require.NoError(tb, os.WriteFile(path, data, 0o600))
}

// editLines rewrites a file's lines, each of which has its line break.
func editLines(tb testing.TB, path string, edit func([][]byte) [][]byte) {
	tb.Helper()
	lines := bytes.SplitAfter(readFile(tb, path), []byte("\n"))
	writeFile(tb, path, bytes.Join(edit(lines[:len(lines)-1]), nil))
}
