//go:build unix

package content

import (
	"errors"
	"io/fs"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// readFlags keeps a named pipe that has just taken a file's place from blocking.
const readFlags = os.O_RDONLY | unix.O_NONBLOCK

// A stamper keeps the folder of the last file open, which spares the system from
// walking down to it again for the next.
type stamper struct {
	root string
	dir  string // below root
	fd   int    // of dir, if isOpen
	// isOpen is false if dir is gone, or may be entered but not listed.
	isOpen bool
}

func (s *stamper) close() {
	if s.isOpen {
		_ = unix.Close(s.fd) // Nothing was written.
	}
}

func (s *stamper) lstat(file string, stat *unix.Stat_t) error {
	dir, name := path.Split(file)
	if dir != s.dir || !s.isOpen {
		s.close()
		fd, err := unix.Open(s.root+"/"+dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		s.dir, s.fd, s.isOpen = dir, fd, err == nil
	}
	if !s.isOpen {
		return unix.Lstat(s.root+"/"+file, stat)
	}
	return unix.Fstatat(s.fd, name, stat, unix.AT_SYMLINK_NOFOLLOW)
}

func (s *stamper) stamp(file string) (stamp, error) {
	var stat unix.Stat_t
	switch err := s.lstat(file, &stat); {
	case err == nil:
	case errors.Is(err, unix.EINTR):
		return s.stamp(file)
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.EACCES):
		return stamp{}, nil
	default:
		return stamp{}, &fs.PathError{Op: "lstat", Path: path.Join(s.root, file), Err: err}
	}
	now := stamp{changed: stat.Ctim.Nano(), modified: stat.Mtim.Nano(), size: stat.Size, inode: stat.Ino}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFDIR:
		now.kind = folder
	case unix.S_IFLNK:
		now.kind = symlink
	case unix.S_IFREG:
		now.kind = plain
		if stat.Mode&unix.S_IXUSR != 0 {
			now.kind = executable
		}
	}
	return now, nil
}
