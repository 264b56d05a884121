// Package postgres keeps successors and checkpoints in PostgreSQL, for any
// number of machines. Only programs that import it link pgx.
package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/dhfgate/dhf/internal/pgtable"
	"github.com/dhfgate/dhf/transition"
)

// A checkpoint is json, not jsonb, which cannot hold all that a check may print.
const create = `
CREATE TABLE dhf_transitions (
	session_id text,
	compaction integer,
	successor  text NOT NULL,
	claimant   text,
	PRIMARY KEY (session_id, compaction)
);
CREATE TABLE dhf_compactions (
	session_id  text PRIMARY KEY,
	compactions integer NOT NULL
);
CREATE TABLE dhf_checkpoints (
	root       text,
	session_id text,
	seq        bigint GENERATED ALWAYS AS IDENTITY,
	version    integer NOT NULL,
	checkpoint json NOT NULL,
	PRIMARY KEY (root, session_id)
);
CREATE INDEX ON dhf_checkpoints (root, seq)`

// version is that of a checkpoint's JSON.
const version = 1

// A Store is a [transition.Store] in the tables dhf_transitions, dhf_compactions
// and dhf_checkpoints, which it creates on first use in the first schema of the
// pool's search path. The first record wins by the primary key. While the server
// cannot be reached its methods fail, so no handoff is made; it recovers by itself.
type Store struct {
	pool   *pgxpool.Pool
	tables pgtable.Table
}

// New returns a store on pool, which stays the caller's to close. It does not
// connect until it is used.
func New(pool *pgxpool.Pool) *Store {
	return &Store{pool: pool, tables: pgtable.Table{Name: "dhf_transitions", Create: create}}
}

// AddCompaction implements [transition.Store].
func (s *Store) AddCompaction(ctx context.Context, session string) (int, error) {
	return first(query(ctx, s, pgx.RowTo[int], `INSERT INTO dhf_compactions AS old VALUES ($1, 1)
		ON CONFLICT (session_id) DO UPDATE SET compactions = old.compactions + 1 RETURNING compactions`, session))
}

// Compactions implements [transition.Store].
func (s *Store) Compactions(ctx context.Context, session string) (int, error) {
	return first(query(ctx, s, pgx.RowTo[int], `SELECT compactions FROM dhf_compactions WHERE session_id = $1`, session))
}

const recordColumns = "session_id, compaction, successor, coalesce(claimant, '')"

// Propose implements [transition.Store].
func (s *Store) Propose(ctx context.Context, key transition.Key, successor string) (transition.Record, error) {
	// The update changes nothing. Unlike DO NOTHING, it returns the winner's row.
	return first(query(ctx, s, toRecord, `INSERT INTO dhf_transitions AS old VALUES ($1, $2, $3)
		ON CONFLICT (session_id, compaction) DO UPDATE SET successor = old.successor
		RETURNING `+recordColumns, key.SessionID, key.Compaction, successor))
}

// Lookup implements [transition.Store].
func (s *Store) Lookup(ctx context.Context, key transition.Key) (transition.Record, bool, error) {
	records, err := query(ctx, s, toRecord, `SELECT `+recordColumns+` FROM dhf_transitions
		WHERE session_id = $1 AND compaction = $2`, key.SessionID, key.Compaction)
	record, err := first(records, err)
	return record, len(records) > 0, err
}

// Claim implements [transition.Store].
func (s *Store) Claim(ctx context.Context, key transition.Key, claimant string) (transition.Record, error) {
	records, err := query(ctx, s, toRecord, `UPDATE dhf_transitions SET claimant = coalesce(claimant, $3)
		WHERE session_id = $1 AND compaction = $2 RETURNING `+recordColumns, key.SessionID, key.Compaction, claimant)
	if err == nil && len(records) == 0 {
		err = transition.ErrNoRecord
	}
	return first(records, err)
}

// Save implements [transition.Store].
func (s *Store) Save(ctx context.Context, checkpoint transition.Checkpoint) error {
	data, err := json.Marshal(checkpoint)
	if err != nil {
		return err
	}
	_, err = query(ctx, s, pgx.RowTo[int64], `INSERT INTO dhf_checkpoints (root, session_id, version, checkpoint) VALUES ($1, $2, $3, $4)
		ON CONFLICT (root, session_id) DO UPDATE SET seq = DEFAULT, version = excluded.version, checkpoint = excluded.checkpoint
		RETURNING seq`, checkpoint.Root, checkpoint.SessionID, version, string(data))
	return err
}

// Checkpoints implements [transition.Store].
func (s *Store) Checkpoints(ctx context.Context, root string) ([]transition.Checkpoint, error) {
	return query(ctx, s, toCheckpoint, `SELECT version, checkpoint FROM dhf_checkpoints
		WHERE root = $1 ORDER BY seq DESC LIMIT $2`, root, transition.MaxCheckpoints)
}

func toRecord(row pgx.CollectableRow) (r transition.Record, err error) {
	err = row.Scan(&r.SessionID, &r.Compaction, &r.Successor, &r.Claimant)
	return r, err
}

func toCheckpoint(row pgx.CollectableRow) (c transition.Checkpoint, err error) {
	var stored int
	if err = row.Scan(&stored, &c); stored > version {
		err = errors.New("a checkpoint is from a newer dhf: upgrade this one")
	}
	return c, err
}

// query runs one statement, at an isolation level where racing writers wait for
// each other and none fails.
func query[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) (values []T, err error) {
	if err = s.tables.Ensure(ctx, s.pool); err == nil {
		err = pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: pgtable.Begin}, func(tx pgx.Tx) (err error) {
			rows, _ := tx.Query(ctx, sql, args...) // CollectRows reports the error.
			values, err = pgx.CollectRows(rows, scan)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the transition store in PostgreSQL: %w", err)
	}
	return values, nil
}

// first returns the first of values, or the zero T if there is none.
func first[T any](values []T, err error) (value T, _ error) {
	if len(values) > 0 {
		value = values[0]
	}
	return value, err
}
