package evidence

import (
	"bytes"
	"context"
	"iter"
	"sync"
)

// Memory is a [Store] that lasts as long as the process. It forgets nothing,
// and so grows by the size of each record's line: give a harness that runs for
// long a [File]. The zero value is an empty store.
type Memory struct {
	mu    sync.Mutex
	lines [][]byte
	hash  string
}

// NewMemory returns an empty store.
func NewMemory() *Memory { return new(Memory) }

// Append implements [Store].
func (m *Memory) Append(ctx context.Context, r Record) (Record, error) {
	if err := context.Cause(ctx); err != nil {
		return Record{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	r, line, err := r.Link(int64(len(m.lines)), m.hash)
	if err != nil {
		return Record{}, err
	}
	m.lines, m.hash = append(m.lines, bytes.Clone(line)), r.Hash
	return r, nil
}

// Records implements [Store].
func (m *Memory) Records(ctx context.Context, f Filter) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		m.mu.Lock()
		lines := m.lines
		m.mu.Unlock()
		sieve := newSieve(f)
		for _, line := range lines {
			if err := context.Cause(ctx); err != nil {
				yield(Record{}, err)
				return
			}
			if !sieve.pass(line) {
				continue
			}
			if r, err := Parse(line); !yield(r, err) || err != nil {
				return
			}
		}
	}
}
