//go:build unix

package bench

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/phase"
)

func BenchmarkPreview(b *testing.B) {
	guard, err := dhf.New(dhf.Config{})
	require.NoError(b, err)
	besideParse(b, guard, guard.Preview)
}

// BenchmarkCheck is a decision with its evidence in a file.
func BenchmarkCheck(b *testing.B) {
	guard, err := dhf.New(dhf.Config{Evidence: evidence.NewFile(b.TempDir())})
	require.NoError(b, err)
	besideParse(b, guard, guard.Check)
}

// BenchmarkCheckWithStateDir also has its sessions and approvals in files.
func BenchmarkCheckWithStateDir(b *testing.B) {
	guard, err := dhf.New(dhf.Config{StateDir: b.TempDir()})
	require.NoError(b, err)
	besideParse(b, guard, guard.Check)
}

// besideParse times judge on each command, and a bare parse of each by a parser
// that is reused. They take turns by whole passes, so each has warm caches.
func besideParse(b *testing.B, guard *dhf.Guard, judge func(context.Context, gate.Call) dhf.Outcome) {
	b.Helper()
	all, session := commands(b), started(b, guard)
	parser := syntax.NewParser()
	var parses, calls sample
	for b.Loop() {
		for _, command := range all {
			// A command that does not parse is timed all the same.
			parses.time(func() { _, _ = parser.Parse(strings.NewReader(command), "") })
		}
		for _, command := range all {
			calls.time(func() { judge(b.Context(), gate.Call{Session: session, Command: command}) })
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(parses.quantile(0.5), "parse-µs")
	b.ReportMetric(calls.quantile(0.5), "p50-µs")
	b.ReportMetric(calls.quantile(0.99), "p99-µs")
	b.ReportMetric(calls.quantile(0.5)/parses.quantile(0.5), "x-parse")
}

// BenchmarkPreviewOnTwoCores compares the throughput of two cores with that of one.
func BenchmarkPreviewOnTwoCores(b *testing.B) {
	guard, err := dhf.New(dhf.Config{})
	require.NoError(b, err)
	all, session := commands(b), started(b, guard)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	const leastCalls = 5000
	var passes [2]sample
	for b.Loop() {
		for i := range passes {
			cores := i + 1
			runtime.GOMAXPROCS(cores)
			passes[i].time(func() {
				var group sync.WaitGroup
				for core := range cores {
					group.Go(func() {
						for n := core; n < max(len(all), leastCalls); n += cores {
							guard.Preview(b.Context(), gate.Call{Session: session, Command: all[n%len(all)]})
						}
					})
				}
				group.Wait()
			})
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(passes[0].quantile(0.5)/passes[1].quantile(0.5), "x-one-core")
}

func started(b *testing.B, guard *dhf.Guard) gate.Session {
	b.Helper()
	session := newHome(b).Session(phase.Development)
	session.Root = ""
	out := guard.Check(b.Context(), gate.Call{Session: session, Command: "ls"})
	require.True(b, out.Allowed, out.Message)
	return session
}
