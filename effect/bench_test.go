package effect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/scope"
)

// BenchmarkAnalyze times everyday commands beside a bare parse of each.
func BenchmarkAnalyze(b *testing.B) {
	w := newWorkspace(b)
	for _, c := range []struct{ name, command string }{
		{"read", "sed -n '1,80p' src/app.go"},
		{"pipeline", `grep -rn "func main" src docs 2>/dev/null | sort | head -20`},
		{"git", "git status --short && git log --oneline -5 && git diff --stat"},
		{"test", "cd src && go test ./... 2>&1 | tail -n 30"},
		{"commit", "git add src && git commit -m \"$(cat <<'E'\nFix the parser\n\nIt lost the last line.\nE\n)\""},
		{"deletion", "rm -rf src"},
	} {
		b.Run(c.name+"/parse", func(b *testing.B) {
			parser := syntax.NewParser()
			for b.Loop() {
				if _, err := parser.Parse(strings.NewReader(c.command), ""); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(c.name+"/analyze", func(b *testing.B) { benchmark(b, w, c.command) })
	}
}

// BenchmarkGrowth times large calls at two sizes, of which the second should take four times as long.
func BenchmarkGrowth(b *testing.B) {
	w := newWorkspace(b)
	for name := range largeCalls(0) {
		for _, size := range []int{1250, 5000} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) { benchmark(b, w, largeCalls(size)[name]) })
		}
	}
}

func benchmark(b *testing.B, w *workspace, command string) {
	b.Helper()
	call := w.call(command)
	b.ReportAllocs()
	var err error
	for b.Loop() {
		_, err = w.analyzer.Analyze(b.Context(), call, effect.Workspace{Zones: scope.New(scope.Config{}, &call.Session)})
	}
	require.NoError(b, err)
}
