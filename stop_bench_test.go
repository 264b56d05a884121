//go:build unix

package dhf_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
)

// BenchmarkStop times stops in a repository of 50,000 files, turn about with git status.
func BenchmarkStop(b *testing.B) {
	w := newWorker(b, dhf.Config{StateDir: b.TempDir()})
	files := map[string]string{}
	for i := range 50_000 {
		files[fmt.Sprintf("pkg%d/sub%d/file%d.go", i%50, i%2000, i)] = strings.Repeat(strconv.Itoa(i), 100)
	}
	w.home.Write(files)
	time.Sleep(time.Second) // Git reads a file each time for as long as it is no older than the index.
	w.home.Git("add", "--all")
	w.home.Git("-c", "gc.auto=0", "commit", "--quiet", "--message=Grow")

	for _, bench := range []struct {
		ending string
		turn   func(*worker)
	}{
		{"free", func(w *worker) { w.call(gate.Call{Command: "cat a.txt"}) }},
		{"returned", func(w *worker) { w.write("a.txt", w.ID) }},
		{"checkpoint", func(w *worker) { w.write("a.txt", w.ID); w.verify() }},
	} {
		b.Run(bench.ending, func(b *testing.B) {
			var status time.Duration
			for b.Loop() {
				b.StopTimer()
				w := w.peer(time.Now().String())
				bench.turn(w)
				start := time.Now()
				w.home.Git("status", "--porcelain")
				status += time.Since(start)
				b.StartTimer()
				require.Equal(b, bench.ending, ending(w.stop()))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(status), "x-git-status")
		})
	}
}
