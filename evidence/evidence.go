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
	"encoding/binary"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/dhfgate/dhf/gate"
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
	now := time.Now()
	if r.Timestamp.IsZero() {
		r.Timestamp = now
	}
	r.Timestamp, r.Expires = r.Timestamp.UTC().Truncate(time.Microsecond), r.Expires.UTC()
	r.SchemaVersion = SchemaVersion
	r.ID = newID(now)
	r.Seq, r.PrevHash, r.Hash = 1, noHash, noHash // of the right shape, until the store links it
}

// newID draws on the runtime's generator, which the system has already seeded.
func newID(now time.Time) string {
	var id ulid.ULID
	binary.BigEndian.PutUint64(id[:8], ulid.Timestamp(now)<<16|rand.Uint64()>>48)
	binary.BigEndian.PutUint64(id[8:], rand.Uint64())
	return id.String()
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

// A Filter selects records. Each field that is set must match, so the zero
// value selects all.
type Filter struct {
	SessionID string
	Event     Event
	Decision  Decision
	Gate      string
	RiskTier  gate.Tier
	// Shadow selects the records with a shadow finding. Gate then names the
	// gate of the finding.
	Shadow bool
	// Since is the first instant selected, and Until the first that is not.
	Since, Until time.Time
}

// Match reports whether f selects r.
func (f *Filter) Match(r *Record) bool {
	return matches(f.SessionID, r.SessionID) && matches(f.Event, r.Event) &&
		matches(f.Decision, r.Decision) && matches(f.RiskTier, r.RiskTier) &&
		f.matchGate(r) && f.covers(r.Timestamp)
}

func (f *Filter) covers(t time.Time) bool {
	return !t.Before(f.Since) && (f.Until.IsZero() || t.Before(f.Until))
}

func (f *Filter) matchGate(r *Record) bool {
	if !f.Shadow {
		return matches(f.Gate, r.Gate)
	}
	for _, finding := range r.Shadow {
		if matches(f.Gate, finding.Gate) {
			return true
		}
	}
	return false
}

func matches[S ~string](want, got S) bool { return want == "" || want == got }
