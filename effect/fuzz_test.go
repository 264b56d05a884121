package effect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
)

// FuzzAnalyze checks that no call panics or hangs, and that every effect is well formed.
func FuzzAnalyze(f *testing.F) {
	for _, name := range []string{"shell", "wrappers", "git", "core", "text"} {
		data, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
		require.NoError(f, err)
		for line := range strings.Lines(string(data)) {
			// Those that ask git would take most of the time.
			if call, want, ok := strings.Cut(line, " => "); ok && !strings.Contains(want, "destructive") {
				f.Add(call)
			}
		}
	}
	w := newWorkspace(f)
	f.Fuzz(func(t *testing.T, line string) {
		inner := *w
		inner.tb = t
		analysis, err := inner.analyze(line)
		if err != nil {
			require.Empty(t, analysis.Effects)
		}
		for _, e := range analysis.Effects {
			require.Contains(t, gate.Categories(), e.Category)
			if e.Path != "" {
				require.True(t, filepath.IsAbs(e.Path), e.Path)
				require.Equal(t, filepath.Clean(e.Path), e.Path)
				require.NotEmpty(t, e.Zone)
			}
		}
	})
}
