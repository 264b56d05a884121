package evidence

import (
	"bytes"
	"context"
	"iter"
	"sync"
)

// maxMemory is how many bytes of records a Memory keeps.
const maxMemory = 32 << 20

// Memory is a [Store] that lasts as long as the process. It keeps the newest
// 32 MiB of records, and Seq shows how many came before them: to keep all, use
// a [File]. The zero value is an empty store.
type Memory struct {
	mu    sync.Mutex
	lines [][]byte
	size  int
	seq   int64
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
	r, line, err := r.Link(m.seq, m.hash)
	if err != nil {
		return Record{}, err
	}
	m.lines, m.seq, m.hash = append(m.lines, bytes.Clone(line)), r.Seq, r.Hash
	// Readers may hold the old lines, so they are freed only when append next moves the rest.
	for m.size += len(line); m.size > maxMemory; m.lines = m.lines[1:] {
		m.size -= len(m.lines[0])
	}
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
