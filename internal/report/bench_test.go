package report_test

import (
	"io"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/report"
)

// BenchmarkAMillionRecords also reports all the memory that the process has
// ever taken from the system, and fails if that is 100 MB.
func BenchmarkAMillionRecords(b *testing.B) {
	const records, limit = 1_000_000, 100e6
	log := evidence.NewFile(b.TempDir())
	for i := range records {
		r := evidence.Record{
			Event: call, SessionID: "session", Cwd: "/home/someone/project", Decision: evidence.Allow, RiskTier: gate.Medium,
			Command: "go test ./... 2>&1 | tail -20",
			Effects: []gate.Effect{{Category: gate.Run, Words: "go test ./...", Program: "go", Args: []string{"test", "./..."}}},
		}
		if i%20 == 0 {
			r.Decision, r.Gate, r.Reason = evidence.Block, "capability", "The phase does not allow running code."
		}
		_, err := evidence.Append(b.Context(), log, r)
		require.NoError(b, err)
	}
	measure := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, work())
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
			require.Less(b, float64(memory.Sys), limit)
		})
	}
	measure("verify", func() error {
		audit, err := evidence.Verify(b.Context(), log)
		require.EqualValues(b, records, audit.Records)
		return err
	})
	measure("report", func() error {
		r, err := report.Build(log.Lines(b.Context(), evidence.Filter{}, evidence.Span{}))
		require.NoError(b, err)
		require.Equal(b, records, r.Records)
		return r.WriteHTML(io.Discard)
	})
	measure("append", func() error {
		_, err := evidence.Append(b.Context(), log, evidence.Record{Event: call, Decision: evidence.Allow, RiskTier: gate.Low})
		return err
	})
}
