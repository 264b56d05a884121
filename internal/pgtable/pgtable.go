// Package pgtable creates the tables of the PostgreSQL stores on first use.
package pgtable

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Begin starts a transaction that is about to take a lock. Each statement sees
// what the lock's last holder committed, and the server drops a client that
// falls silent, so that one machine cannot hold up the rest.
const Begin = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '5s'"

// creationLock is the key of the advisory lock on creating tables: "dhf" in ASCII.
const creationLock = 0x646866

// A Table is a table that a store needs. It is safe for concurrent use.
type Table struct {
	// Name is looked up in the connection's search path.
	Name string
	// Create holds the statements that make the table and all that goes with it.
	Create string

	exists atomic.Bool
}

// Ensure creates the table unless it exists, in which case it needs no right to
// create one. Any number of machines may race: IF NOT EXISTS alone would fail
// some. After its first success it costs nothing.
func (t *Table) Ensure(ctx context.Context, pool *pgxpool.Pool) error {
	if t.exists.Load() {
		return nil
	}
	err := pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: Begin}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", creationLock); err != nil {
			return err
		}
		// Unlike to_regclass, a query of the catalog cannot answer from a stale cache.
		const query = "SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = $1 AND schemaname = ANY (current_schemas(false)))"
		var exists bool
		if err := tx.QueryRow(ctx, query, t.Name).Scan(&exists); err != nil || exists {
			return err
		}
		_, err := tx.Exec(ctx, t.Create)
		return err
	})
	if err != nil {
		return fmt.Errorf("set up table %s: %w", t.Name, err)
	}
	t.exists.Store(true)
	return nil
}
