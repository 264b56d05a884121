//go:build unix

package bench

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/testhome"
	"github.com/dhfgate/dhf/phase"
)

const stockCommand = "github.com/dhfgate/dhf/cmd/dhf"

// eachCommand calls work with a seeded sample of the commands, as long as the benchmark lasts.
func eachCommand(b *testing.B, work func(input object)) {
	b.Helper()
	const batch = 300
	all, random := commands(b), rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		for range batch {
			work(object{"command": all[random.IntN(len(all))]})
		}
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkHook times whole processes, taking turns with an empty Go program.
func BenchmarkHook(b *testing.B) {
	h, program, floor := newHome(b), build(b, stockCommand), build(b, "./testdata/floor", "CGO_ENABLED=0")
	var floors, hooks sample
	eachCommand(b, func(input object) {
		payload := toolCall(b, h, "Bash", input)
		empty, _ := run(b, h, payload, floor)
		whole, _ := run(b, h, payload, program, "hook", "claude-code")
		floors, hooks = append(floors, empty), append(hooks, whole)
	})
	b.ReportMetric(floors.quantile(0.5), "floor-µs")
	b.ReportMetric(hooks.quantile(0.5), "p50-µs")
	b.ReportMetric(hooks.quantile(0.5)/floors.quantile(0.5), "p50-x-floor")
	b.ReportMetric(hooks.quantile(0.99)/floors.quantile(0.5), "p99-x-floor")
}

func BenchmarkHookMemory(b *testing.B) {
	h, program, measure := newHome(b), build(b, stockCommand), build(b, "./testdata/peak", "CGO_ENABLED=0")
	var peak float64
	eachCommand(b, func(input object) {
		_, output := run(b, h, toolCall(b, h, "Bash", input), measure, program, "hook", "claude-code")
		size, err := strconv.ParseFloat(output, 64)
		require.NoError(b, err)
		peak = max(peak, size)
	})
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	b.ReportMetric(peak/1e6, "peak-MB")
}

// BenchmarkHookLoaded compares a hook that has 200 rules of the owner's and a
// million records in its log with a fresh one.
func BenchmarkHookLoaded(b *testing.B) {
	fresh, loaded, program := newHome(b), newHome(b), build(b, stockCommand)
	loaded.Write(map[string]string{"~/.config/dhf/policy.yaml": manyRules(200)})
	fillLog(b, loaded, 1_000_000)
	var times [2]sample
	eachCommand(b, func(input object) {
		for i, h := range []*testhome.Home{fresh, loaded} {
			elapsed, answer := run(b, h, toolCall(b, h, "Bash", input), program, "hook", "claude-code")
			require.NotContains(b, answer, "gate=policy")
			times[i] = append(times[i], elapsed)
		}
	})
	b.ReportMetric(times[1].quantile(0.5), "p50-µs")
	b.ReportMetric(times[1].quantile(0.5)/times[0].quantile(0.5), "x-fresh")
}

// manyRules returns a policy of n rules in the forms that owners write, none of which matches.
func manyRules(n int) string {
	forms := []string{
		`effect.program == "tool%d"`,
		`effect.category == "push" && effect.branch.startsWith("release%d/")`,
		`effect.category == "network" && effect.remote == "host%d.example.com"`,
		`effect.path.under("~/private%d")`,
		`effect.program == "git" && "--option%d" in effect.args`,
		`effect.access == "write" && effect.path.endsWith(".ext%d")`,
	}
	var policy strings.Builder
	policy.WriteString("rules:\n")
	for i := range n {
		fmt.Fprintf(&policy, "  - {id: rule-%d, tier: medium, when: '"+forms[i%len(forms)]+"'}\n", i, i)
	}
	return policy.String()
}

// fillLog gives the home's log n records, which repeat the decisions on the commands.
func fillLog(b *testing.B, h *testhome.Home, n int) {
	b.Helper()
	guard, err := dhf.New(dhf.Config{})
	require.NoError(b, err)
	all := commands(b)
	for _, command := range all[:min(len(all), n)] {
		guard.Check(b.Context(), gate.Call{Session: h.Session(phase.Development), Command: command})
	}
	log := evidence.NewFile(h.Path("~/.local/state/dhf/evidence"))
	for n > 0 {
		for r, err := range guard.Evidence().Records(b.Context(), evidence.Filter{Event: evidence.GuardrailDecision}) {
			require.NoError(b, err)
			if n--; n >= 0 {
				_, err = log.Append(b.Context(), r)
				require.NoError(b, err)
			}
		}
	}
}
