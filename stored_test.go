//go:build unix

package dhf_test

import (
	"os"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

// testdata/state-v1 is what one session left in format version 1. It must open
// in every later version, so never write it anew: add a folder for a new format.
func TestStateOfVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/state-v1")))
	// The bubble's clock is in the year 2000, when nothing in it has lapsed.
	synctest.Test(t, func(t *testing.T) {
		guard := newGuard(t, dhf.Config{StateDir: dir})
		s := gate.Session{ID: "s1", Dir: "/home/dev/project", Home: "/home/dev", Env: []string{}}

		status, err := guard.Status(t.Context(), s)
		require.NoError(t, err)
		assert.Equal(t, lane.OperatorLiveDemo, status.Lane)
		assert.Equal(t, phase.Development, status.Phase)
		assert.Equal(t, []string{"a.txt"}, status.Plan.Frozen)
		require.Len(t, status.Approvals, 1)
		assert.Equal(t, lane.Granted, status.Approvals[0].State)
		require.NotNil(t, status.Checkpoint)

		s.ID = "s2"
		checkpoint, err := guard.Resume(t.Context(), s, status.Checkpoint.Successor)
		require.NoError(t, err)
		assert.Equal(t, "add the migration", checkpoint.NextTask)
		assert.NotEmpty(t, checkpoint.Successor)

		audit, err := evidence.Verify(t.Context(), guard.Evidence())
		require.NoError(t, err)
		assert.Nil(t, audit.Fault)
		assert.Len(t, records(t, guard, ""), int(audit.Records), "every record decodes, and the chain goes on")
		assert.Len(t, records(t, guard, evidence.GuardrailDecision), 6)
	})
}
