package evidence

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
)

// readBuffer is also the longest line. A longer one comes in pieces.
const readBuffer = 256 << 10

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
