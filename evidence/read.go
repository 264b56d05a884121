package evidence

import (
	"context"
	"encoding/json"
	"iter"
	"time"
)

const followPoll = 200 * time.Millisecond

// Records implements [Store]. It passes over lines that are not records, which
// [Verify] accounts for.
func (f *File) Records(ctx context.Context, filter Filter) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for line, err := range f.Lines(ctx, filter, Span{}) {
			if err != nil {
				yield(Record{}, err)
			} else if r, err := Parse(line); err == nil && !yield(r, nil) {
				return
			}
		}
	}
}

// A Span says where [File.Lines] starts and ends. The zero value is the whole log.
type Span struct {
	// Last, if positive, starts at the last so many matching records.
	Last int
	// Follow waits for new records, until the context ends.
	Follow bool
}

// Lines yields the matching records as they are stored, for [Parse] or to pass
// on. A line has no line break, and is valid only until the next.
func (f *File) Lines(ctx context.Context, filter Filter, span Span) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		c := cursor{file: f, sieve: newSieve(filter), yield: yield}
		err := c.seekLast(ctx, span.Last)
		for err == nil {
			if err = c.advance(ctx); err != nil || c.stopped || !span.Follow {
				break
			}
			select {
			case <-ctx.Done():
				err = context.Cause(ctx)
			case <-time.After(followPoll):
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// A cursor yields a log's records as it grows.
type cursor struct {
	file    *File
	sieve   *sieve
	yield   func([]byte, error) bool
	stopped bool

	at  place // of the last record read, or else of the first to read
	seq int64 // of the last record read
}

// advance yields the records after the last one read.
func (c *cursor) advance(ctx context.Context) error {
	// The last record is read again, to tell whether a prune has moved it.
	seen, moved := c.seq, c.seq > 0
	visit := func(line []byte, at place) error {
		line = trimLine(line)
		frame, ok := frameOf(line)
		if moved {
			if moved = frame.seq != seen; moved {
				return errStop
			}
		}
		if !ok || frame.seq <= seen {
			return nil
		}
		c.at, c.seq = at, frame.seq
		if err := checkVersion(line); err != nil {
			return err
		}
		if c.stopped = c.selects(&frame, line) && !c.yield(line, nil); c.stopped {
			return errStop
		}
		return nil
	}
	if err := c.file.scan(ctx, c.at, visit); err != nil || !moved {
		return err
	}
	moved = false
	return c.file.scan(ctx, place{segment: c.at.segment}, visit)
}

// selects passes over a line that an edit has left unreadable.
func (c *cursor) selects(f *frame, line []byte) bool {
	return c.sieve.pass(line) && (f.intact() || json.Valid(line))
}

// seekLast moves to the nth matching record from the end, reading only the
// files that it must.
func (c *cursor) seekLast(ctx context.Context, n int) error {
	if n <= 0 {
		return nil
	}
	segments, err := c.file.segments()
	scanner := c.file.newScanner(segments)
	for i := len(segments) - 1; i >= 0 && err == nil; i-- {
		var found []place
		err = scanner.scan(ctx, place{segment: segments[i]}, func(line []byte, at place) error {
			line = trimLine(line)
			if frame, ok := frameOf(line); ok && c.selects(&frame, line) {
				found = append(found, at)
			}
			return nil
		})
		if len(found) >= n {
			c.at = found[len(found)-n]
			break
		}
		n -= len(found)
	}
	return err
}
