package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/pgtest"
)

func TestRun(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), pgtest.New(t).URL, &out))
	successor := regexp.MustCompile(`handed off to (\S+)`).FindStringSubmatch(out.String())
	require.NotNil(t, successor, out.String())
	assert.Equal(t, `machine 1: go test ./...: allowed is true
machine 2: cat ~/.ssh/id_ed25519: allowed is false
machine 1: handed off to SUCCESSOR
machine 2: handed off to SUCCESSOR
machine 1: resumed, to write the release notes
machine 2: the successor is taken
record 1: allow go test ./...
record 2: block cat ~/.ssh/id_ed25519
the chain is sound
`, strings.ReplaceAll(out.String(), successor[1], "SUCCESSOR"))
}

func TestALostConnectionBlocksCallsUntilItIsBack(t *testing.T) {
	db := pgtest.New(t)
	guard, err := newGuard(db.Pool(t))
	require.NoError(t, err)
	call := gate.Call{Session: gate.Session{ID: "s", Root: t.TempDir()}, Command: "ls"}
	require.True(t, guard.Check(t.Context(), call).Allowed)

	reconnect := db.Disconnect()
	outcome := guard.Check(t.Context(), call)
	assert.False(t, outcome.Allowed)
	assert.Contains(t, outcome.Message, "PostgreSQL")
	reconnect()
	assert.True(t, guard.Check(t.Context(), call).Allowed)
}
