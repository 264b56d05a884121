package embedding_test

import (
	"context"
	"iter"
	"sync"
	"testing"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/evidence/evidencetest"
)

// lineStore is the least that an evidence store has to be.
type lineStore struct {
	mu    sync.Mutex
	lines [][]byte
	hash  string
}

func (s *lineStore) Append(ctx context.Context, r evidence.Record) (evidence.Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return evidence.Record{}, err
	}
	r, line, err := r.Link(int64(len(s.lines)), s.hash)
	if err == nil {
		s.lines, s.hash = append(s.lines, line), r.Hash
	}
	return r, err
}

func (s *lineStore) Records(ctx context.Context, f evidence.Filter) iter.Seq2[evidence.Record, error] {
	return func(yield func(evidence.Record, error) bool) {
		s.mu.Lock()
		lines := s.lines
		s.mu.Unlock()
		for _, line := range lines {
			r, err := evidence.Parse(line)
			if err == nil {
				err = ctx.Err()
			}
			if (err != nil || f.Match(&r)) && (!yield(r, err) || err != nil) {
				return
			}
		}
	}
}

func TestLineStore(t *testing.T) {
	evidencetest.Run(t, func(*testing.T) evidence.Store { return new(lineStore) })
}
