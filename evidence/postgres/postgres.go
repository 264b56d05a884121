// Package postgres keeps evidence in PostgreSQL, as one chain that any number
// of machines append to. Only programs that import it link pgx.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/pgtable"
)

// The record is json, not jsonb, which would not keep the bytes that were hashed.
const create = `
CREATE TABLE dhf_evidence (
	seq        bigint PRIMARY KEY,
	hash       text NOT NULL,
	timestamp  timestamptz NOT NULL,
	session_id text NOT NULL,
	event_type text NOT NULL,
	decision   text NOT NULL,
	record     json NOT NULL
);
CREATE INDEX ON dhf_evidence (left(session_id, 128), seq);
CREATE INDEX ON dhf_evidence USING brin (timestamp)`

// pageSize is how many records are read at a time. No connection is held
// between pages, so a slow reader cannot starve the pool.
const pageSize = 512

// A Store is an [evidence.Store] in the table dhf_evidence, which it creates on
// first use in the first schema of the pool's search path. While the server
// cannot be reached its methods fail, and so calls are blocked; it recovers by
// itself.
type Store struct {
	pool  *pgxpool.Pool
	table pgtable.Table
}

// New returns a store on pool, which stays the caller's to close. It does not
// connect until it is used.
func New(pool *pgxpool.Pool) *Store {
	return &Store{pool: pool, table: pgtable.Table{Name: "dhf_evidence", Create: create}}
}

// Append implements [evidence.Store].
func (s *Store) Append(ctx context.Context, r evidence.Record) (evidence.Record, error) {
	err := s.table.Ensure(ctx, s.pool)
	if err == nil {
		// Writers take turns by an advisory lock, which needs no right to change records.
		const begin = pgtable.Begin + "; SELECT pg_advisory_xact_lock('dhf_evidence'::regclass::oid::int, 0)"
		err = pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) (err error) {
			r, err = insert(ctx, tx, r)
			return err
		})
	}
	if err != nil {
		return evidence.Record{}, fmt.Errorf("append to the evidence log in PostgreSQL: %w", err)
	}
	return r, nil
}

func insert(ctx context.Context, tx pgx.Tx, r evidence.Record) (evidence.Record, error) {
	var seq int64
	var hash string
	err := tx.QueryRow(ctx, "SELECT seq, hash FROM dhf_evidence ORDER BY seq DESC LIMIT 1").Scan(&seq, &hash)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return r, err
	}
	r, line, err := r.Link(seq, hash)
	if err != nil {
		return r, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO dhf_evidence (seq, hash, timestamp, session_id, event_type, decision, record)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		r.Seq, r.Hash, r.Timestamp, r.SessionID, string(r.Event), string(r.Decision), string(line))
	return r, err
}

// Records implements [evidence.Store].
func (s *Store) Records(ctx context.Context, f evidence.Filter) iter.Seq2[evidence.Record, error] {
	return func(yield func(evidence.Record, error) bool) {
		if err := s.each(ctx, f, func(r evidence.Record) bool { return yield(r, nil) }); err != nil {
			yield(evidence.Record{}, fmt.Errorf("read the evidence log in PostgreSQL: %w", err))
		}
	}
}

type row struct {
	Seq  int64
	Line []byte
}

func (s *Store) each(ctx context.Context, f evidence.Filter, yield func(evidence.Record) bool) error {
	if err := s.table.Ensure(ctx, s.pool); err != nil {
		return err
	}
	query, args := selection(f)
	for {
		rows, _ := s.pool.Query(ctx, query, args...) // CollectRows reports the error.
		page, err := pgx.CollectRows(rows, pgx.RowToStructByPos[row])
		if err != nil {
			return err
		}
		for _, row := range page {
			r, err := evidence.Parse(row.Line)
			if err != nil {
				return fmt.Errorf("row %d: %w", row.Seq, err)
			}
			if f.Match(&r) && !yield(r) {
				return nil
			}
		}
		if len(page) < pageSize {
			return nil
		}
		args[0] = page[len(page)-1].Seq
	}
}

// selection returns a query for a page of the records after the first argument,
// narrowed as far as the columns allow.
func selection(f evidence.Filter) (query string, args []any) {
	var conditions []string
	where := func(applies bool, condition string, arg any) {
		if applies {
			args = append(args, arg)
			conditions = append(conditions, fmt.Sprintf(condition, len(args)))
		}
	}
	where(true, "seq > $%d", int64(0))
	where(f.SessionID != "", "left(session_id, 128) = left($%d, 128)", f.SessionID)
	where(f.Event != "", "event_type = $%d", string(f.Event))
	where(f.Decision != "", "decision = $%d", string(f.Decision))
	where(!f.Since.IsZero(), "timestamp >= $%d", f.Since.Truncate(time.Microsecond))
	where(!f.Until.IsZero(), "timestamp <= $%d", f.Until)
	return fmt.Sprintf("SELECT seq, record::text FROM dhf_evidence WHERE %s ORDER BY seq LIMIT %d",
		strings.Join(conditions, " AND "), pageSize), args
}
