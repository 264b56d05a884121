package content

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxHashed is the size above which a file is known by its stamp, so that one
	// data set cannot hold up every stop. Rewriting it counts as changing it.
	maxHashed = 64 << 20
	// batch is how many files a worker takes at a time.
	batch = 256
	// costOfOpening is how many bytes can be hashed in the time that opening a file takes.
	costOfOpening = 16 << 10
)

// Tick is the most by which a file's change time lags behind the clock.
const Tick = 20 * time.Millisecond

// Scan takes a snapshot of the worktree at the resolved path root, without the
// files in the folder exclude. It writes nothing.
//
// It reads only the files that may have changed since known was taken. With an
// error comes a snapshot that is good for nothing but to be known next time, so
// that scans which run out of time still make headway.
func Scan(ctx context.Context, root, exclude string, known Snapshot) (Snapshot, error) {
	if _, err := os.Stat(root); err != nil {
		return Snapshot{}, err
	}
	// Most files are known, so they are looked at while git makes its list.
	var paths []string
	var err error
	var listing sync.WaitGroup
	listing.Go(func() { paths, err = list(ctx, root, exclude) })
	untouched := make([]bool, len(known.files))
	parallel(ctx, root, len(known.files), func(w *worker, i int) {
		f := &known.files[i]
		now, err := w.stamp(f.path)
		untouched[i] = err == nil && f.settled && now == f.stamp
	})
	listing.Wait()
	if err != nil {
		return Snapshot{}, err
	}

	s := Snapshot{files: make([]file, len(paths))}
	var unknown []*file
	next := 0
	for i, path := range paths {
		for next < len(known.files) && known.files[next].path < path {
			next++
		}
		if next < len(known.files) && known.files[next].path == path && untouched[next] {
			s.files[i] = known.files[next]
		} else {
			s.files[i].path = path
			unknown = append(unknown, &s.files[i])
		}
	}
	errs := make([]error, len(unknown))
	parallel(ctx, root, len(unknown), func(w *worker, i int) { errs[i] = w.read(unknown[i]) })
	for _, f := range unknown {
		if f.stamp.kind != absent {
			s.read += f.stamp.size + costOfOpening
		}
	}
	s.files = slices.DeleteFunc(s.files, func(f file) bool { return f.stamp.kind == absent })
	if err := context.Cause(ctx); err != nil {
		return s, fmt.Errorf("reading the files of %s: %w", root, err)
	}
	return s, cmp.Or(errs...)
}

// A worker is what one goroutine needs to look at files.
type worker struct {
	stamper
	buffer [64 << 10]byte
}

// parallel calls do for each index below n, on all cores, until ctx ends.
func parallel(ctx context.Context, root string, n int, do func(w *worker, i int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (n+batch-1)/batch) {
		workers.Go(func() {
			w := &worker{stamper: stamper{root: root}}
			defer w.close()
			for end := 0; end < n; {
				end = int(taken.Add(batch))
				for i := end - batch; i < min(end, n) && ctx.Err() == nil; i++ {
					do(w, i)
				}
			}
		})
	}
	workers.Wait()
}

// read fills in the file, or leaves it absent.
func (w *worker) read(f *file) error {
	began := time.Now()
	stamp, err := w.stamp(f.path)
	if err != nil || stamp.kind == absent || stamp.kind == folder {
		return err
	}
	sum, err := hash(filepath.Join(w.root, f.path), stamp, w.buffer[:])
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, errTooLarge):
		sum = sha256.Sum256(fmt.Append(nil, stamp))
	case err != nil:
		return err
	}
	// A second change within one tick of the file system's clock leaves no trace.
	tick := Tick
	if stamp.changed%int64(10*time.Millisecond) == 0 {
		tick = 2 * time.Second
	}
	f.sum, f.stamp, f.settled = sum, stamp, stamp.changed < began.Add(-tick).UnixNano()
	return nil
}

var errTooLarge = errors.New("too large to hash")

func hash(path string, stamp stamp, buffer []byte) (sum [sha256.Size]byte, err error) {
	switch {
	case stamp.kind == symlink:
		target, err := os.Readlink(path)
		return sha256.Sum256([]byte(target)), err
	case stamp.size > maxHashed:
		return sum, errTooLarge
	}
	file, err := os.OpenFile(path, readFlags, 0)
	if err != nil {
		return sum, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.CopyBuffer(hash, io.LimitReader(file, maxHashed), buffer)
	return [sha256.Size]byte(hash.Sum(nil)), err
}

// ChangeTimes returns when each of the paths below root last changed. For a
// file that is gone, that is when the nearest folder above it did.
func ChangeTimes(root string, paths []string) ([]time.Time, error) {
	s := stamper{root: root}
	defer s.close()
	times := make([]time.Time, len(paths))
	for i, path := range paths {
		stamp, err := s.stamp(path)
		for err == nil && stamp.kind == absent && path != "." {
			path = filepath.ToSlash(filepath.Dir(path))
			stamp, err = s.stamp(path)
		}
		if err != nil {
			return nil, err
		}
		times[i] = time.Unix(0, stamp.changed)
	}
	return times, nil
}
