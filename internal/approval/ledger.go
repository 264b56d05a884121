// Package approval keeps requests for a person's consent, from the block that
// opens one to the call that spends it.
package approval

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/lane"
)

const (
	// answerLife is how long a single-use grant, or a denial, stands.
	answerLife = 15 * time.Minute
	// requestLife is how long a request waits for a person.
	requestLife = 24 * time.Hour
	// maxPending bounds a session's open requests. The oldest makes way.
	maxPending = 50
)

// ErrNotCovered reports that a subject has no approval, or no longer has.
var ErrNotCovered = errors.New("not approved")

// A Ledger holds the approvals of every agent session. It is safe for
// concurrent use, also by several processes.
type Ledger struct {
	sessions *state.Table[book]
}

// A book is the approvals of one session, oldest first.
type book []lane.Approval

// NewLedger returns the ledger in the state folder dir, or in memory if dir is empty.
func NewLedger(dir string) *Ledger {
	return &Ledger{state.NewTable[book](dir, "approvals", state.SurvivesPowerLoss)}
}

// Missing returns the subjects that no approval of the session covers.
func (l *Ledger) Missing(session string, subjects []lane.Subject) ([]lane.Subject, error) {
	b, _, err := l.sessions.Get(session)
	return slices.DeleteFunc(slices.Clone(subjects), func(s lane.Subject) bool { return b.cover(s) >= 0 }), err
}

// Spend uses up the approvals that cover subjects, all or none, and returns
// their ids. Of racing calls for one single-use approval, all but one get
// [ErrNotCovered].
func (l *Ledger) Spend(ctx context.Context, session string, subjects []lane.Subject) (ids []string, err error) {
	err = l.update(ctx, session, func(b *book) error {
		for _, subject := range subjects {
			i := b.cover(subject)
			if i < 0 {
				return ErrNotCovered
			}
			if id := (*b)[i].ID; !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		b.move(ids, lane.Granted, lane.Spent)
		return nil
	})
	return ids, err
}

// Refund gives back what Spend took for a call that was blocked after all.
func (l *Ledger) Refund(ctx context.Context, session string, ids []string) error {
	return l.update(ctx, session, func(b *book) error {
		b.move(ids, lane.Spent, lane.Granted)
		return nil
	})
}

// Open files request, and returns it as filed. If the same subjects are already
// pending or were just denied, it returns that request instead.
func (l *Ledger) Open(ctx context.Context, session string, request lane.Approval) (lane.Approval, error) {
	filed := func(b book) bool {
		i := slices.IndexFunc(b, func(a lane.Approval) bool {
			return (a.State == lane.Pending || a.State == lane.Denied) && !lapsed(a) && slices.EqualFunc(a.Subjects, request.Subjects, same)
		})
		if i >= 0 {
			request = b[i]
		}
		return i >= 0
	}
	// A retry need not wait for the lock and the disk.
	if b, _, err := l.sessions.Get(session); err != nil || filed(b) {
		return request, err
	}
	err := l.update(ctx, session, func(b *book) error {
		if filed(*b) {
			return nil
		}
		now := time.Now()
		request.State, request.Requested, request.Expires = lane.Pending, now, now.Add(requestLife)
		if oldest := slices.IndexFunc(*b, pending); oldest >= 0 && len(*b) >= maxPending {
			*b = slices.Delete(*b, oldest, oldest+1)
		}
		*b = append(*b, request)
		return nil
	})
	return request, err
}

// Expire forgets the sessions that have had no use for approvals since cutoff.
func (l *Ledger) Expire(ctx context.Context, cutoff time.Time) error {
	return l.sessions.Expire(ctx, cutoff)
}

// update changes the session's book, which it first rids of lapsed entries.
func (l *Ledger) update(ctx context.Context, session string, change func(*book) error) error {
	return l.sessions.Update(ctx, session, func(b *book) error {
		*b = slices.DeleteFunc(*b, lapsed)
		return change(b)
	})
}

// cover returns the index of a grant for subject, or -1. It prefers a lasting
// one, which costs nothing to use.
func (b book) cover(subject lane.Subject) int {
	found := -1
	for i, a := range b {
		if a.State == lane.Granted && !lapsed(a) && covers(a, subject) && (found < 0 || a.Terms.For > 0) {
			found = i
		}
	}
	return found
}

// move changes the state of the single-use approvals among ids.
func (b book) move(ids []string, from, to lane.State) {
	for i, a := range b {
		if a.State == from && a.Terms.For == 0 && slices.Contains(ids, a.ID) {
			b[i].State = to
		}
	}
}

func covers(a lane.Approval, wanted lane.Subject) bool {
	return slices.ContainsFunc(a.Subjects, func(s lane.Subject) bool {
		switch {
		case s.Category != wanted.Category:
			return false
		case s.Category == "" && a.Terms.For > 0:
			return true
		case s.Key == wanted.Key && a.Terms.Branch != "" && wanted.Branch != "":
			return doublestar.MatchUnvalidated(a.Terms.Branch, wanted.Branch)
		}
		return same(s, wanted)
	})
}

func same(a, b lane.Subject) bool {
	return a.Category == b.Category && a.Key == b.Key && a.Branch == b.Branch
}

func pending(a lane.Approval) bool { return a.State == lane.Pending }

func lapsed(a lane.Approval) bool { return !time.Now().Before(a.Expires) }
