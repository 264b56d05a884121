package postgres_test

import (
	"context"
	"fmt"
	"log"
	"os/exec"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/evidence/evidencetest"
	"github.com/dhfgate/dhf/evidence/postgres"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/pgtest"
)

var allowed = evidence.Record{Event: evidence.GuardrailDecision, Decision: evidence.Allow, RiskTier: gate.Low, Command: "ls"}

func audit(t *testing.T, s evidence.Store) evidence.Audit {
	t.Helper()
	audit, err := evidence.Verify(t.Context(), s)
	require.NoError(t, err)
	return audit
}

func TestStore(t *testing.T) {
	evidencetest.Run(t, func(t *testing.T) evidence.Store {
		t.Helper()
		return postgres.New(pgtest.New(t).Pool(t))
	})
}

func TestMachinesRaceToCreateTheTableAndShareOneChain(t *testing.T) {
	const machines, each = 12, 10
	db := pgtest.New(t)
	var group sync.WaitGroup
	start := make(chan struct{})
	for range machines {
		pool := db.Pool(t)
		require.NoError(t, pool.Ping(t.Context()))
		group.Go(func() {
			<-start
			for range each {
				_, err := evidence.Append(t.Context(), postgres.New(pool), allowed)
				assert.NoError(t, err)
			}
		})
	}
	close(start)
	group.Wait()
	got := audit(t, postgres.New(db.Pool(t)))
	assert.Nil(t, got.Fault)
	assert.EqualValues(t, machines*each, got.Records)
}

func TestALostConnectionFailsAndThenRecovers(t *testing.T) {
	db := pgtest.New(t)
	store := postgres.New(db.Pool(t))
	for seq := range int64(2) { // before the table exists, and after
		reconnect := db.Disconnect()
		_, err := evidence.Append(t.Context(), store, allowed)
		require.ErrorContains(t, err, "PostgreSQL")
		reconnect()
		r, err := evidence.Append(t.Context(), store, allowed)
		require.NoError(t, err)
		assert.Equal(t, seq+1, r.Seq)
	}
	assert.Nil(t, audit(t, store).Fault)
}

func TestARoleNeedsOnlyToSelectAndInsert(t *testing.T) {
	db := pgtest.New(t)
	owner := db.Pool(t)
	audit(t, postgres.New(owner))
	var role string // Roles belong to the server, so this one borrows the schema's unique name.
	require.NoError(t, owner.QueryRow(t.Context(), "SELECT current_schema()").Scan(&role))
	_, err := owner.Exec(t.Context(), fmt.Sprintf(
		"CREATE ROLE %[1]s; GRANT USAGE ON SCHEMA %[1]s TO %[1]s; GRANT SELECT, INSERT ON dhf_evidence TO %[1]s", role))
	require.NoError(t, err)
	defer func() {
		_, err := owner.Exec(t.Context(), fmt.Sprintf("DROP OWNED BY %[1]s; DROP ROLE %[1]s", role))
		assert.NoError(t, err)
	}()

	db.URL += "&role=" + role
	pool := db.Pool(t)
	_, err = evidence.Append(t.Context(), postgres.New(pool), allowed)
	require.NoError(t, err)
	_, err = pool.Exec(t.Context(), "DELETE FROM dhf_evidence")
	assert.ErrorContains(t, err, "permission denied")
}

func TestVerifyNamesAChangedRow(t *testing.T) {
	for statement, kind := range map[string]string{
		`UPDATE dhf_evidence SET record = replace(record::text, '"ls"', '"id"')::json WHERE seq = 2`: "edited",
		`DELETE FROM dhf_evidence WHERE seq = 2`:                                                     "removed",
		`UPDATE dhf_evidence SET seq = 9 WHERE seq = 2`:                                              "reordered",
	} {
		t.Run(kind, func(t *testing.T) {
			pool := pgtest.New(t).Pool(t)
			store := postgres.New(pool)
			for range 3 {
				_, err := evidence.Append(t.Context(), store, allowed)
				require.NoError(t, err)
			}
			_, err := pool.Exec(t.Context(), statement)
			require.NoError(t, err)
			fault := audit(t, store).Fault
			require.NotNil(t, fault)
			assert.Equal(t, kind, fault.Kind)
			assert.EqualValues(t, 2, fault.Seq)
		})
	}
}

func TestOnlyImportersLinkPgx(t *testing.T) {
	const module = "github.com/dhfgate/dhf"
	imports := func(path string) string {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+path).CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	assert.Contains(t, imports("/evidence/postgres"), "jackc/pgx")
	assert.NotContains(t, imports("/cmd/dhf"), "jackc/pgx")
}

func BenchmarkAppend(b *testing.B) {
	store := postgres.New(pgtest.New(b).Pool(b))
	for b.Loop() {
		_, err := evidence.Append(b.Context(), store, allowed)
		require.NoError(b, err)
	}
}

// A store connects when it is first used, so a guard can start while the
// server is away. Until it is back, appends fail and calls are blocked.
func Example() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "postgres://dhf@localhost/agents")
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	var store evidence.Store = postgres.New(pool) // for dhf.Config.Evidence
	fmt.Printf("%T has %d connections\n", store, pool.Stat().TotalConns())
	// Output: *postgres.Store has 0 connections
}
