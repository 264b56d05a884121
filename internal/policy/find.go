package policy

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Find returns the policy file in dir, or "" if it has none. The name is
// policy.yaml, but policy.yml and other letter case count too, since a policy
// that was passed over would guard nothing and say nothing.
func Find(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if absent(err) {
		return "", nil
	}
	var found string
	for _, entry := range entries {
		if name := strings.ToLower(entry.Name()); name != "policy.yaml" && name != "policy.yml" {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("both %s and %s are there; merge them into policy.yaml", found, entry.Name())
		}
		found = filepath.Join(dir, entry.Name())
	}
	return found, err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// settleTime is more than the tick of any file system's clock. A file that is
// younger can change again and keep its time.
const settleTime = 3 * time.Second

// A stamp is what a path was when it was read.
type stamp struct {
	path    string
	info    fs.FileInfo // nil if nothing was there
	settled bool
}

// stampOf takes the stamp of path, which must be read afterwards.
func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{path: path, settled: absent(err)}
	}
	return stamp{path, info, time.Since(info.ModTime()) > settleTime}
}

// holds reports whether the path is surely as it was.
func (s stamp) holds() bool {
	if !s.settled {
		return false
	}
	now, err := os.Stat(s.path)
	if err != nil || s.info == nil {
		return s.info == nil && absent(err)
	}
	return os.SameFile(now, s.info) && now.Size() == s.info.Size() && now.ModTime().Equal(s.info.ModTime())
}
