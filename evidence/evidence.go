// Package evidence records what a guard allowed and refused, in a log whose
// records are chained by their hashes.
//
// [Append] is the way in: it redacts a [Record], cuts it to size and validates
// it against the [Schema] before a [Store] sees it. [Memory] and [File] are
// stores; package postgres has one for several machines, and package
// evidencetest checks your own.
package evidence

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/dhfgate/dhf/internal/ident"
)

// A Store keeps one chain of records. It is safe for concurrent use.
type Store interface {
	// Append stores r after the last record, as [Record.Link] makes it, and
	// returns it as stored. After an error the caller must take the record as
	// lost. Callers use the function [Append], which prepares r.
	Append(ctx context.Context, r Record) (Record, error)
	// Records yields the records that f matches, oldest first, without holding
	// them all in memory or keeping others from appending. An error ends it.
	Records(ctx context.Context, f Filter) iter.Seq2[Record, error]
}

// Append stamps r, redacts its credentials, cuts it to [MaxRecordSize],
// validates it and appends it to s. It changes nothing that r refers to.
func Append(ctx context.Context, s Store, r Record) (Record, error) {
	if err := r.prepare(); err != nil {
		return Record{}, err
	}
	return s.Append(ctx, r)
}

func (r *Record) stamp() {
	if r.Timestamp.IsZero() {
		r.Timestamp = time.Now()
	}
	r.Timestamp, r.Expires = r.Timestamp.UTC().Truncate(time.Microsecond), r.Expires.UTC()
	r.SchemaVersion = SchemaVersion
	r.ID = ident.New()
	r.Seq, r.PrevHash, r.Hash = 1, noHash, noHash // of the right shape, until the store links it
}

func (r *Record) prepare() error {
	r.stamp()
	r.redact()
	doc, size := r.document()
	if size > MaxRecordSize {
		if err := r.fit(); err != nil {
			return err
		}
		doc, _ = r.document()
	}
	if err := validate(r.Event, doc); err != nil {
		return fmt.Errorf("the %q record does not fit the evidence schema: %w", r.Event, err)
	}
	return nil
}
