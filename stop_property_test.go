//go:build unix

package dhf_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/seeded"
	"github.com/dhfgate/dhf/internal/testhome"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/transition"
)

// Unverified work never reaches a handoff, and a retried handoff never makes a
// second successor, whatever the agent does and whenever the store fails.
func TestFailureHasSomewhereToGo(t *testing.T) {
	home := testhome.New(t, nil)
	require.NoError(t, os.RemoveAll(home.Path(".git"))) // A plain folder needs no git process at each step.
	seeded.Check(t, func(rt *rapid.T) {
		store := &flakyTransitions{Store: transition.NewMemory()}
		guard, err := dhf.New(dhf.Config{Transitions: store})
		require.NoError(rt, err)
		w := &worker{home.Session(phase.Development), t, guard, home}
		home.Write(map[string]string{"a.txt": "start"})

		// The model: the content now, and all content that is nobody's unverified work.
		content, sound := "start", map[string]bool{"start": true}
		compactions, returns := 0, 0
		successors := map[int]string{}
		observe := func(out dhf.StopOutcome) {
			c := out.Checkpoint
			if c == nil {
				return
			}
			require.True(rt, sound[content], "%q was handed off", content)
			require.Equal(rt, compactions > 0, c.Successor != "")
			if first, ok := successors[compactions]; ok {
				require.Equal(rt, first, c.Successor)
			}
			successors[compactions] = c.Successor
		}
		rt.Repeat(map[string]func(*rapid.T){
			"edit": func(rt *rapid.T) {
				content = rapid.SampledFrom([]string{"start", "one", "two", "bad"}).Draw(rt, "content")
				w.write("a.txt", content)
			},
			"verify": func(*rapid.T) {
				sound[content] = w.verify().ExitCode == 0
				if !store.down && sound[content] {
					require.NotNil(rt, w.handoff("next").Checkpoint, "verified work was held back")
				}
			},
			"skip":    func(*rapid.T) { require.NoError(rt, guard.SkipVerify(t.Context(), w.Session, "reason")) },
			"compact": func(*rapid.T) { w.compact(); compactions++ },
			"outage":  func(*rapid.T) { store.down = !store.down },
			"handoff": func(rt *rapid.T) { observe(w.handoff(rapid.SampledFrom([]string{"x", "y"}).Draw(rt, "next"))) },
			"stop": func(*rapid.T) {
				out := w.stop()
				observe(out)
				if returns++; !out.Return {
					returns = 0
				}
				require.LessOrEqual(rt, returns, 3)
			},
		})
	})
}
