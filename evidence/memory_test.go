package evidence_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
)

func TestMemoryKeepsTheNewest(t *testing.T) {
	const appended = 40
	store := evidence.NewMemory()
	for range appended {
		// The store's own method cuts nothing, so a few records fill it.
		_, err := store.Append(t.Context(), evidence.Record{SchemaVersion: evidence.SchemaVersion, Reason: strings.Repeat("x", 1<<20)})
		require.NoError(t, err)
	}
	var kept []int64
	for r, err := range store.Records(t.Context(), evidence.Filter{}) {
		require.NoError(t, err)
		kept = append(kept, r.Seq)
	}
	require.Len(t, kept, 31)
	assert.EqualValues(t, appended, kept[len(kept)-1])

	audit, err := evidence.Verify(t.Context(), store)
	require.NoError(t, err)
	assert.Nil(t, audit.Fault)
}
