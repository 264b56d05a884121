package activity_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/activity"
	"github.com/dhfgate/dhf/internal/content"
	"github.com/dhfgate/dhf/internal/testhome"
)

func writing(home *testhome.Home, names ...string) *gate.Request {
	req := &gate.Request{Call: gate.Call{Session: home.Session("")}}
	for _, name := range names {
		req.Effects = append(req.Effects, gate.Effect{Category: gate.RepoWrite, Access: gate.Writes, Path: home.Path(name)})
	}
	return req
}

func changed(t *testing.T, tracker *activity.Tracker) []string {
	t.Helper()
	turns, err := tracker.Turns("s")
	require.NoError(t, err)
	require.Len(t, turns, 1)
	_, files, err := tracker.Review(t.Context(), turns[0])
	require.NoError(t, err)
	return files
}

func TestWithoutABaselineWhatWasNamedCounts(t *testing.T) {
	home := testhome.New(t, map[string]string{"Edited": "1", "deleted": "1", "untouched": "1"})
	tracker := activity.NewTracker(t.TempDir())
	late, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, tracker.Note(late, "s", writing(home, "Edited", "deleted")))
	require.NoError(t, os.Remove(home.Path("deleted")))
	assert.Equal(t, []string{"Edited", "deleted"}, changed(t, tracker))
}

func TestNamingAFolderCoversOnlyItsFiles(t *testing.T) {
	home := testhome.New(t, nil)
	tracker := activity.NewTracker("")
	require.NoError(t, tracker.Note(t.Context(), "s", writing(home, "Gen")))
	home.Write(map[string]string{"Gen/deep/a": "1", "General": "1"})
	assert.Equal(t, []string{"Gen/deep/a"}, changed(t, tracker))
}

func TestBusy(t *testing.T) {
	home := testhome.New(t, nil)
	tracker := activity.NewTracker(t.TempDir())
	before := time.Now().Add(-content.Tick)
	require.NoError(t, tracker.Note(t.Context(), "s", writing(home, "a")))
	after := time.Now().Add(content.Tick)
	for span, want := range map[[2]time.Time]bool{{before, after}: true, {after, after.Add(time.Hour)}: false, {before.Add(-time.Hour), before}: false} {
		busy, err := tracker.Busy(home.Root, span[0], span[1])
		require.NoError(t, err)
		assert.Equal(t, want, busy)
	}
}

func BenchmarkNote(b *testing.B) {
	home := testhome.New(b, nil)
	tracker, req := activity.NewTracker(b.TempDir()), writing(home, "src/a.go")
	for b.Loop() {
		require.NoError(b, tracker.Note(b.Context(), "s", req))
	}
}

func TestASnapshotIsKeptOnceItWasCostly(t *testing.T) {
	for _, stateDir := range []string{"", t.TempDir()} {
		home := testhome.New(t, map[string]string{"small": "1"})
		tracker := activity.NewTracker(stateDir)
		require.NoError(t, tracker.Note(t.Context(), "s", writing(home, "large")))
		assert.Empty(t, tracker.Known(home.Root).Since(content.Snapshot{}))

		home.Write(map[string]string{"large": strings.Repeat("x", 2<<20)})
		for range 2 { // from the baseline, and from what was kept
			assert.Equal(t, []string{"large"}, changed(t, tracker))
		}
		assert.Len(t, tracker.Known(home.Root).Since(content.Snapshot{}), 2)
	}
}
