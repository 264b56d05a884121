package evidencetest_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
	"testing"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/evidence/evidencetest"
)

// sliceStore is a store in the fewest lines, with a choice of flaws.
type sliceStore struct {
	flaw  string
	mu    sync.Mutex
	lines [][]byte
	hash  string
}

func (s *sliceStore) Append(ctx context.Context, r evidence.Record) (evidence.Record, error) {
	if err := ctx.Err(); err != nil && s.flaw != "deaf" {
		return evidence.Record{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r, line, err := r.Link(int64(len(s.lines)), s.hash)
	if err != nil || s.flaw == "lossy" && r.SessionID == "3" && r.Command == "74" {
		return r, err
	}
	if s.lines = append(s.lines, line); s.flaw != "unchained" {
		s.hash = r.Hash
	}
	return r, nil
}

func (s *sliceStore) Records(ctx context.Context, f evidence.Filter) iter.Seq2[evidence.Record, error] {
	return func(yield func(evidence.Record, error) bool) {
		s.mu.Lock()
		lines := slices.Clone(s.lines)
		s.mu.Unlock()
		for _, line := range lines {
			r, err := evidence.Parse(line)
			if err == nil {
				err = ctx.Err()
			}
			if s.flaw == "forgetful" {
				r.Effects = nil
			}
			if (f.Match(&r) || s.flaw == "unfiltered") && !yield(r, err) || err != nil {
				return
			}
		}
	}
}

func TestASoundStorePasses(t *testing.T) {
	evidencetest.Run(t, func(*testing.T) evidence.Store { return &sliceStore{} })
}

func TestABrokenStoreFails(t *testing.T) {
	for flaw, rule := range map[string]string{
		"deaf":       "obeys its context",
		"lossy":      "loses no concurrent append",
		"unchained":  "chains records",
		"forgetful":  "gives back what it stored",
		"unfiltered": "filters",
	} {
		t.Run(flaw, func(t *testing.T) {
			requireFailure(t, rule, func(t *testing.T) {
				t.Helper()
				evidencetest.Run(t, func(*testing.T) evidence.Store { return &sliceStore{flaw: flaw} })
			})
		})
	}
}

// A store's own test is one call. Here the store keeps its lines in a slice.
func Example() {
	_ = func(t *testing.T) { // func TestStore
		t.Helper()
		evidencetest.Run(t, func(*testing.T) evidence.Store { return &sliceStore{} })
	}

	// The suite appends and verifies, as here.
	ctx, store := context.Background(), &sliceStore{}
	_, err := evidence.Append(ctx, store, evidence.Record{Event: evidence.Compaction})
	fmt.Println(err)
	audit, err := evidence.Verify(ctx, store)
	fmt.Println(audit.Records, audit.Fault == nil, err)
	// Output:
	// <nil>
	// 1 true <nil>
}
