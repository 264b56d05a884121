package postgres_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/pgtest"
	"github.com/dhfgate/dhf/transition"
	"github.com/dhfgate/dhf/transition/postgres"
	"github.com/dhfgate/dhf/transition/transitiontest"
)

var key = transition.Key{SessionID: "session", Compaction: 1}

func TestStore(t *testing.T) {
	transitiontest.Run(t, func(t *testing.T) transition.Store {
		t.Helper()
		return postgres.New(pgtest.New(t).Pool(t))
	})
}

func TestMachinesRaceToCreateTheTablesAndAgree(t *testing.T) {
	db := pgtest.New(t)
	winners := make([]transition.Record, 12)
	start := make(chan struct{})
	var machines sync.WaitGroup
	for i := range winners {
		pool := db.Pool(t)
		require.NoError(t, pool.Ping(t.Context()))
		machines.Go(func() {
			<-start
			var err error
			winners[i], err = postgres.New(pool).Propose(t.Context(), key, strconv.Itoa(i))
			assert.NoError(t, err)
		})
	}
	close(start)
	machines.Wait()
	assert.Len(t, slices.Compact(winners), 1)
}

func TestALostConnectionFailsAndThenRecovers(t *testing.T) {
	db := pgtest.New(t)
	store := postgres.New(db.Pool(t))
	for _, successor := range []string{"before the tables exist", "and after"} {
		reconnect := db.Disconnect()
		_, err := store.Propose(t.Context(), key, "lost")
		require.ErrorContains(t, err, "PostgreSQL")
		reconnect()
		record, err := store.Propose(t.Context(), key, successor)
		require.NoError(t, err)
		assert.Equal(t, "before the tables exist", record.Successor)
	}
}

func BenchmarkPropose(b *testing.B) {
	store := postgres.New(pgtest.New(b).Pool(b))
	for i := 0; b.Loop(); i++ {
		_, err := store.Propose(b.Context(), transition.Key{SessionID: "session", Compaction: i}, "successor")
		require.NoError(b, err)
	}
}

func Example() {
	pool, err := pgxpool.New(context.Background(), "postgres://dhf@localhost/agents")
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	var store transition.Store = postgres.New(pool) // for dhf.Config.Transitions
	fmt.Printf("%T has %d connections\n", store, pool.Stat().TotalConns())
	// Output: *postgres.Store has 0 connections
}
