package approval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dhfgate/dhf/lane"
)

// longestGrant keeps a lasting approval within the life of its session's state.
const longestGrant = 7 * 24 * time.Hour

// List returns the approvals of all sessions that have not lapsed, oldest first.
func (l *Ledger) List() ([]lane.Approval, error) {
	books, err := l.sessions.All()
	var all []lane.Approval
	for _, b := range books {
		all = append(all, slices.DeleteFunc(slices.Clone(b), lapsed)...)
	}
	slices.SortFunc(all, func(a, b lane.Approval) int { return cmp.Or(a.Requested.Compare(b.Requested), cmp.Compare(a.ID, b.ID)) })
	return all, err
}

// Find returns the approval among all that has the given id, in any letter case.
func Find(all []lane.Approval, id string) (lane.Approval, error) {
	i := book(all).index(id)
	if i < 0 {
		return lane.Approval{}, unknown(id)
	}
	return all[i], nil
}

// Grant approves a request on the given terms, provided that record succeeds.
func (l *Ledger) Grant(ctx context.Context, id string, terms lane.Terms, record func(lane.Approval) error) error {
	return l.answer(ctx, id, func(a *lane.Approval) error {
		if err := CheckTerms(*a, terms); err != nil {
			return err
		}
		a.State, a.Terms, a.Expires = lane.Granted, terms, time.Now().Add(cmp.Or(terms.For, answerLife))
		return record(*a)
	})
}

// Deny refuses a request or revokes its grant, provided that record succeeds.
func (l *Ledger) Deny(ctx context.Context, id string, record func(lane.Approval) error) error {
	return l.answer(ctx, id, func(a *lane.Approval) error {
		a.State, a.Terms, a.Expires = lane.Denied, lane.Terms{}, time.Now().Add(answerLife)
		return record(*a)
	})
}

// CheckTerms reports why a cannot be granted on the given terms.
func CheckTerms(a lane.Approval, terms lane.Terms) error {
	branch := slices.IndexFunc(a.Subjects, func(s lane.Subject) bool { return s.Branch != "" })
	switch {
	case terms.For < 0 || terms.For > longestGrant:
		return fmt.Errorf("an approval lasts between 0 and %.0f hours, not %s", longestGrant.Hours(), terms.For)
	case terms.Branch == "":
		return nil
	case terms.For == 0:
		return errors.New("a branch glob needs a duration too, as in --for 8h")
	case branch < 0:
		return errors.New("a branch glob applies only to a push to a known branch")
	case !doublestar.ValidatePattern(terms.Branch):
		return fmt.Errorf("%q is not a valid glob", terms.Branch)
	}
	for _, s := range a.Subjects {
		if s.Branch != "" && !doublestar.MatchUnvalidated(terms.Branch, s.Branch) {
			return fmt.Errorf("%q does not match the branch %q of this request (* stops at a slash, ** does not)", terms.Branch, s.Branch)
		}
	}
	return nil
}

func (l *Ledger) answer(ctx context.Context, id string, change func(*lane.Approval) error) error {
	session, err := l.sessionOf(id)
	if err != nil {
		return err
	}
	return l.update(ctx, session, func(b *book) error {
		i := b.index(id)
		switch {
		case i < 0:
			return unknown(id)
		case (*b)[i].State == lane.Spent:
			return fmt.Errorf("approval %s has been used; the agent's next try opens a new request", (*b)[i].ID)
		}
		return change(&(*b)[i])
	})
}

func (l *Ledger) sessionOf(id string) (string, error) {
	books, err := l.sessions.All()
	for session, b := range books {
		if b.index(id) >= 0 {
			return session, nil
		}
	}
	return "", cmp.Or(err, unknown(id))
}

func (b book) index(id string) int {
	return slices.IndexFunc(b, func(a lane.Approval) bool { return strings.EqualFold(a.ID, strings.TrimSpace(id)) && !lapsed(a) })
}

func unknown(id string) error {
	return fmt.Errorf("no request has the id %.40q; if it has lapsed, the agent's next try opens a new one", id)
}
