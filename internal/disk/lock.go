package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockPoll is the wait between tries. A blocking lock could not be given up
// when the caller's deadline passes.
const lockPoll = time.Millisecond

// Lock takes the exclusive lock that the file at path stands for, making the
// file if need be. The system releases the lock of a process that dies.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	lock := flock.New(path, flock.SetPermissions(FileMode), flock.SetFlag(os.O_CREATE|os.O_RDONLY|Unpolled))
	_, err = lock.TryLockContext(ctx, lockPoll)
	if errors.Is(err, fs.ErrNotExist) {
		if err = (Writer{Sync: true}).mkdir(filepath.Dir(path)); err == nil {
			_, err = lock.TryLockContext(ctx, lockPoll)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	// Closing the file releases the lock even if unlocking reports an error.
	return func() { _ = lock.Unlock() }, nil
}
