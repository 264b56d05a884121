// Package disk holds the file operations that all file stores share: reading
// within a bound, replacing a file atomically, creating it exactly once, and
// locking across processes. Whatever it creates is for the owner alone.
package disk

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// Modes of the files and folders that hold state.
const (
	FileMode fs.FileMode = 0o600
	DirMode  fs.FileMode = 0o700
)

// Name hashes key, which may hold anything, into a portable file name.
func Name(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:16])
}

// Unpolled is a flag for opening a regular file. It spares the system calls with
// which package os would try to poll it.
const Unpolled = syscall.O_NONBLOCK

// A Writer writes whole files, which a reader sees complete or not at all. It
// makes missing folders. The zero value survives a killed process.
type Writer struct {
	// Sync makes a write survive the loss of power too, once it has returned.
	Sync bool
	// Mode is the file's permissions. Zero means [FileMode].
	Mode fs.FileMode
}

// Replace puts data at path, in place of what was there.
func (w Writer) Replace(path string, data []byte) error { return w.publish(path, data, os.Rename) }

// Create puts data at path unless a file is there, in which case the error is
// [fs.ErrExist]. Of any number of racing processes, exactly one succeeds.
func (w Writer) Create(path string, data []byte) error { return w.publish(path, data, os.Link) }

func (w Writer) publish(path string, data []byte, name func(from, to string) error) error {
	dir := filepath.Dir(path)
	if err := w.mkdir(dir); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(w.fill(draft, data), draft.Close()); err != nil {
		return err
	}
	if err := name(draft.Name(), path); err != nil {
		return err
	}
	return w.syncDir(dir)
}

func (w Writer) fill(file *os.File, data []byte) error {
	if w.Mode != 0 {
		if err := file.Chmod(w.Mode); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil || !w.Sync {
		return err
	}
	return file.Sync()
}

// mkdir is os.MkdirAll that also syncs the name of each folder that it makes.
func (w Writer) mkdir(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := w.mkdir(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, DirMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return w.syncDir(parent)
}

func (w Writer) syncDir(dir string) error {
	if !w.Sync {
		return nil
	}
	return SyncDir(dir)
}

// SyncDir makes the names in dir survive the loss of power.
func SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // Folders cannot be synced there; NTFS journals their changes.
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
