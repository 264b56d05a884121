package state_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/state"
)

func eachTable(t *testing.T, test func(*testing.T, *state.Table[[]int])) {
	t.Helper()
	for name, dir := range map[string]string{"memory": "", "file": filepath.Join(t.TempDir(), "new", "state")} {
		t.Run(name, func(t *testing.T) { test(t, state.NewTable[[]int](dir, "numbers", state.SurvivesPowerLoss)) })
	}
}

func TestRacingUpdatesAreAllKept(t *testing.T) {
	eachTable(t, func(t *testing.T, table *state.Table[[]int]) {
		t.Helper()
		var group sync.WaitGroup
		winners := make([][]int, 16)
		for i := range winners {
			group.Go(func() {
				var err error
				winners[i], err = table.Create("once", []int{i})
				assert.NoError(t, err)
				assert.NoError(t, table.Update(t.Context(), "../any key", func(v *[]int) error { *v = append(*v, i); return nil }))
			})
		}
		group.Wait()

		all, err := table.All()
		require.NoError(t, err)
		assert.Len(t, all["../any key"], len(winners))
		for _, winner := range winners {
			assert.Equal(t, all["once"], winner)
		}
	})
}

func TestFailedUpdateStoresNothing(t *testing.T) {
	eachTable(t, func(t *testing.T, table *state.Table[[]int]) {
		t.Helper()
		_, err := table.Create("k", []int{1})
		require.NoError(t, err)
		err = table.Update(t.Context(), "k", func(v *[]int) error { (*v)[0] = 2; return errors.ErrUnsupported })
		assert.ErrorIs(t, err, errors.ErrUnsupported)

		value, _, err := table.Get("k")
		require.NoError(t, err)
		assert.Equal(t, []int{1}, value)
	})
}

func TestExpire(t *testing.T) {
	eachTable(t, func(t *testing.T, table *state.Table[[]int]) {
		t.Helper()
		_, err := table.Create("k", []int{1})
		require.NoError(t, err)
		for _, age := range []time.Duration{time.Hour, -time.Hour} {
			require.NoError(t, table.Expire(t.Context(), time.Now().Add(-age)))
			_, kept, err := table.Get("k")
			require.NoError(t, err)
			assert.Equal(t, age > 0, kept)
		}
	})
}

func TestUnreadableDocumentIsAnErrorThatNamesIt(t *testing.T) {
	dir := t.TempDir()
	table := state.NewTable[int](dir, "t", state.SurvivesPowerLoss)
	_, err := table.Create("k", 1)
	require.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(dir, "t", "*.json"))
	require.NoError(t, err)

	for content, want := range map[string]string{"": "damaged", `{"version":1,"val`: "damaged", `{"version":2,"value":"new"}`: "newer dhf"} {
		require.NoError(t, os.WriteFile(files[0], []byte(content), 0o600))
		_, _, err := table.Get("k")
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, files[0])
	}

	require.NoError(t, os.WriteFile(files[0], []byte("{"), 0o600))
	all, err := table.All()
	require.NoError(t, err, "one damaged document stops those who do not need it")
	assert.Empty(t, all)
	assert.ErrorContains(t, state.Audit(dir), files[0]+" is damaged")
}
