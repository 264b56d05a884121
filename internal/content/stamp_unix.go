//go:build unix

package content

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// readFlags keeps a named pipe that has just taken a file's place from blocking.
const readFlags = os.O_RDONLY | unix.O_NONBLOCK

// top is the open root of a worktree, which spares the system from walking
// down to it again for every file.
type top struct {
	*os.File
	fd int
}

func openTop(root string) (*top, error) {
	dir, err := os.OpenFile(root, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	return &top{dir, int(dir.Fd())}, nil
}

func (t *top) stamp(path string) (stamp, error) {
	var stat unix.Stat_t
	switch err := unix.Fstatat(t.fd, path, &stat, unix.AT_SYMLINK_NOFOLLOW); {
	case err == nil:
	case errors.Is(err, unix.EINTR):
		return t.stamp(path)
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.EACCES):
		return stamp{}, nil
	default:
		return stamp{}, &fs.PathError{Op: "lstat", Path: filepath.Join(t.Name(), path), Err: err}
	}
	s := stamp{changed: stat.Ctim.Nano(), modified: stat.Mtim.Nano(), size: stat.Size, inode: stat.Ino}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFDIR:
		s.kind = folder
	case unix.S_IFLNK:
		s.kind = symlink
	case unix.S_IFREG:
		s.kind = plain
		if stat.Mode&unix.S_IXUSR != 0 {
			s.kind = executable
		}
	}
	return s, nil
}
