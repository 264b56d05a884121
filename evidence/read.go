package evidence

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"slices"
	"time"
)

const (
	readBuffer = 256 << 10 // also the longest line; a longer one comes in pieces
	followPoll = 200 * time.Millisecond
)

// errStop ends a scan early without being a failure.
var errStop = errors.New("stop")

// A place is where a line starts in the log.
type place struct {
	segment, offset int64
	line            int // from 1, if the file was read from its start
}

// trimLine drops the line break, also one that an editor has made CRLF, and a
// byte order mark.
func trimLine(line []byte) []byte {
	return bytes.TrimPrefix(bytes.TrimRight(line, "\r\n"), []byte("\uFEFF"))
}

// scan passes visit each line from a place on, with its line break if it has
// one. The line is valid only during the call. It takes no lock, and so works in
// a folder that cannot be written.
func (f *File) scan(ctx context.Context, from place, visit func(line []byte, at place) error) error {
	segments, err := f.segments()
	if err != nil {
		return err
	}
	segments = slices.DeleteFunc(segments, func(s int64) bool { return s < from.segment })
	s := f.newScanner(segments)
	for _, segment := range segments {
		if segment != from.segment {
			from = place{segment: segment}
		}
		if err := s.scan(ctx, from, visit); errors.Is(err, errStop) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

// A scanner reads some of a log's files, and reports its progress through them.
type scanner struct {
	log         *File
	reader      *bufio.Reader
	done, total int64
}

func (f *File) newScanner(segments []int64) *scanner {
	s := &scanner{log: f, reader: bufio.NewReaderSize(nil, readBuffer)}
	for _, segment := range segments {
		if info, err := os.Stat(f.path(segment)); err == nil {
			s.total += info.Size()
		}
	}
	return s
}

// scan is [File.scan] for the rest of one file.
func (s *scanner) scan(ctx context.Context, at place, visit func([]byte, place) error) error {
	file, err := os.Open(s.log.path(at.segment))
	if errors.Is(err, fs.ErrNotExist) {
		return nil // pruned meanwhile
	} else if err != nil {
		return err
	}
	defer file.Close()
	s.reader.Reset(io.NewSectionReader(file, at.offset, math.MaxInt64-at.offset))
	for at.line = 1; ; at.line++ {
		if at.line%1024 == 1 {
			if s.log.Progress != nil {
				s.log.Progress(min(s.done, s.total), s.total)
			}
			if err := context.Cause(ctx); err != nil {
				return err
			}
		}
		line, err := s.reader.ReadSlice('\n')
		if err != nil && err != io.EOF && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
		if len(line) > 0 {
			if err := visit(line, at); err != nil {
				return err
			}
		}
		at.offset, s.done = at.offset+int64(len(line)), s.done+int64(len(line))
		if err == io.EOF {
			return nil
		}
	}
}

// Records implements [Store]. It passes over lines that are not records, which
// [Verify] accounts for.
func (f *File) Records(ctx context.Context, filter Filter) iter.Seq2[Record, error] {
	return f.Tail(ctx, filter, TailOptions{})
}

// TailOptions say where [File.Tail] starts and ends.
type TailOptions struct {
	// Last, if positive, starts at the last so many matching records.
	Last int
	// Follow waits for new records, until the context ends.
	Follow bool
}

// Tail is [File.Records] for the end of the log.
func (f *File) Tail(ctx context.Context, filter Filter, opts TailOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		c := cursor{file: f, sieve: newSieve(filter), yield: yield}
		err := c.seekLast(ctx, opts.Last)
		for err == nil {
			if err = c.advance(ctx); err != nil || c.stopped || !opts.Follow {
				break
			}
			select {
			case <-ctx.Done():
				err = context.Cause(ctx)
			case <-time.After(followPoll):
			}
		}
		if err != nil {
			yield(Record{}, err)
		}
	}
}

// A cursor yields a log's records as it grows.
type cursor struct {
	file    *File
	sieve   *sieve
	yield   func(Record, error) bool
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
		r, ok, err := c.sieve.pass(line)
		if errors.Is(err, errNewer) {
			return err
		}
		if c.stopped = ok && !c.yield(r, nil); c.stopped {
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
			_, ok := frameOf(line)
			if ok && c.sieve.Filter != (Filter{}) {
				_, ok, _ = c.sieve.pass(line) // advance reports what matters.
			}
			if ok {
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
