package evidence

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/dhfgate/dhf/internal/disk"
)

const (
	defaultSegmentSize = 16 << 20
	lockName           = ".lock"
)

// File is a [Store] in a folder of JSON Lines files, which any number of
// processes on one machine may share. It needs no closing: the two files that
// it keeps open from its second append on are closed with it, by the garbage
// collector.
//
// A record that Append has returned survives a killed process. Any but a
// [GuardrailDecision] also survives the loss of power, with all before it. Set
// the fields before the first use.
type File struct {
	// SegmentSize is the size in bytes at which the next file is started.
	// Zero means 16 MiB.
	SegmentSize int64
	// Progress, if set, is told now and then how many bytes of the log a reading
	// method has read, and how many there are.
	Progress func(done, total int64)

	dir  string
	turn chan struct{} // queues this process's writers, which would otherwise poll the lock
	used bool          // it has appended, so this is no hook that is about to exit
	end  *end
}

// NewFile returns the store in dir. It touches no file until it is used.
func NewFile(dir string) *File {
	Preload()
	return &File{dir: dir, turn: make(chan struct{}, 1)}
}

// Append implements [Store]. Its cost does not depend on the size of the log.
// If a writer left a torn line, it first appends a [LogSeal].
func (f *File) Append(ctx context.Context, r Record) (Record, error) {
	err := f.locked(ctx, func() (err error) {
		r, err = f.append(r)
		return err
	})
	if err != nil {
		return Record{}, fmt.Errorf("append to the evidence log in %s: %w", f.dir, err)
	}
	return r, nil
}

func (f *File) locked(ctx context.Context, do func() error) error {
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	unlock, err := disk.Lock(ctx, filepath.Join(f.dir, lockName))
	if err != nil {
		return err
	}
	defer unlock()
	return do()
}

func (f *File) append(r Record) (_ Record, err error) {
	if f.end == nil || !f.end.current(f.limit()) {
		f.close()
		if f.end, err = f.open(); err != nil {
			return r, err
		}
	}
	if r, err = f.end.append(r); err == nil {
		// The record is stored whatever happens now: a head that lags is caught up.
		f.end.written = f.end.encode()
		_, _ = f.end.headFile.WriteAt(f.end.written, 0)
	}
	// On Windows, an open file could not be pruned.
	if err != nil || !f.used || runtime.GOOS == "windows" {
		f.close()
	}
	f.used = true
	return r, err
}

func (f *File) limit() int64 { return cmp.Or(f.SegmentSize, defaultSegmentSize) }

func (f *File) open() (*end, error) {
	headFile, err := os.OpenFile(filepath.Join(f.dir, headName), os.O_RDWR|os.O_CREATE|disk.Unpolled, disk.FileMode)
	if err != nil {
		return nil, err
	}
	t, err := f.findEnd(readHead(headFile))
	if err != nil {
		return nil, errors.Join(err, headFile.Close())
	}
	return &end{tail: t, headFile: headFile}, nil
}

func (f *File) close() {
	if f.end != nil {
		f.end.file.Close()
		f.end.headFile.Close()
		f.end = nil
	}
}

// An end holds the files that an append writes to.
type end struct {
	*tail
	headFile *os.File
	written  []byte // what this process last put in headFile
}

// current reports whether the log still ends where this process left it, with room for more.
func (e *end) current(limit int64) bool {
	info, err := os.Stat(e.file.Name())
	if err != nil || !os.SameFile(info, e.opened) || info.Size() != e.size || e.size >= limit {
		return false
	}
	var now [headSize]byte
	_, err = e.headFile.ReadAt(now[:], 0)
	return err == nil && bytes.Equal(now[:], e.written)
}

// A tail is the open last file of the log, and where the chain stands in it.
type tail struct {
	head
	file   *os.File
	opened os.FileInfo
}

// findEnd opens the file for the next record. As a rule the head is right and
// the file has room, and no record needs to be read.
func (f *File) findEnd(h head) (*tail, error) {
	limit := f.limit()
	if h.seq > 0 && h.size < limit {
		if t, err := f.openTail(h, 0); err == nil && t.size == h.size && t.endsLine() {
			return t, nil
		} else if err == nil {
			t.file.Close()
		}
	}
	t, err := f.recover(h)
	if err != nil || t.size < limit || t.seq < t.segment {
		return t, err
	}
	// Syncing the full file keeps a loss of power from leaving a hole in the chain.
	if err := errors.Join(t.file.Sync(), t.file.Close()); err != nil {
		return nil, err
	}
	t.segment = t.seq + 1
	return f.openTail(t.head, os.O_CREATE)
}

// openTail opens h's file, and notes its real size.
func (f *File) openTail(h head, flag int) (*tail, error) {
	file, err := os.OpenFile(f.path(h.segment), os.O_RDWR|disk.Unpolled|flag, disk.FileMode)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	h.size = info.Size()
	return &tail{h, file, info}, nil
}

// endsLine reports whether the file ends in a line break. After a loss of power
// a file may have its full size, and zeros for its last bytes.
func (t *tail) endsLine() bool {
	var last [1]byte
	_, err := t.file.ReadAt(last[:], t.size-1)
	return err == nil && last[0] == '\n'
}

func (t *tail) append(r Record) (Record, error) {
	r, line, err := r.Link(t.seq, t.hash)
	if err == nil {
		err = t.write(line, r.Event != GuardrailDecision && r.Event != LogSeal)
	}
	if err == nil {
		t.seq, t.hash = r.Seq, r.Hash
	}
	return r, err
}

// write appends line and a line break. If that fails it takes back what it
// wrote, so that a refused record does not appear later.
func (t *tail) write(line []byte, sync bool) error {
	n, err := t.file.WriteAt(append(line, '\n'), t.size)
	if err == nil && sync {
		err = errors.Join(t.file.Sync(), disk.SyncDir(filepath.Dir(t.file.Name())))
	}
	if err != nil {
		_ = t.file.Truncate(t.size) // What stays is sealed as a torn line.
		return err
	}
	t.size += int64(n)
	return nil
}
