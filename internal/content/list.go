package content

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
)

// maxFiles is the most files that a worktree may hold.
const maxFiles = 1_000_000

// A lister collects the paths of a worktree's files.
type lister struct {
	root   string
	common string // the root's repository, if it is in one
	paths  []string
}

// list returns the sorted paths of the files that count as content: in a
// repository all that git does not ignore, and elsewhere all but caches.
func list(ctx context.Context, root, exclude string) ([]string, error) {
	l := lister{root: root}
	var err error
	repo, found := git.Find(root)
	if found = found && usable(repo); found {
		l.common = repo.Common
		err = l.repository(ctx, repo, "")
	}
	// A folder that the repository around it ignores is a folder like any other.
	if !found || err == nil && repo.Root != root && len(l.paths) == 0 {
		err = l.folder(ctx, "")
	}
	if err != nil {
		return nil, err
	}
	if below, ok := realpath.Below(root, exclude); ok && below != "" {
		prefix := filepath.ToSlash(below) + "/"
		l.paths = slices.DeleteFunc(l.paths, func(path string) bool { return strings.HasPrefix(path, prefix) })
	}
	slices.Sort(l.paths)
	return slices.Compact(l.paths), nil // A conflicted file is listed once for each side.
}

// usable tells a repository from a stray folder or file named .git.
func usable(repo git.Repo) bool {
	_, err := os.Lstat(filepath.Join(repo.Dir, "HEAD"))
	return err == nil
}

// repository lists the folder at prefix, which is empty or ends in a slash.
func (l *lister) repository(ctx context.Context, repo git.Repo, prefix string) error {
	args := []string{"ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--stage"}
	below, _ := realpath.Below(repo.Root, filepath.Join(l.root, prefix))
	if below != "" {
		below = filepath.ToSlash(below) + "/"
		args = append(args, "--", ":(literal)"+below)
	}
	output, err := repo.Output(ctx, args...)
	if err != nil {
		return err
	}
	l.paths = slices.Grow(l.paths, bytes.Count(output, []byte{0}))
	for entry := range strings.SplitSeq(string(output), "\x00") {
		// An entry is "? PATH", where a slash ends a repository's path, or "TAG MODE OBJECT STAGE\tPATH".
		tag, path, _ := strings.Cut(entry, " ")
		nested := strings.HasSuffix(path, "/")
		if tag != "?" {
			nested = strings.HasPrefix(path, "160000 ")
			_, path, _ = strings.Cut(path, "\t")
		}
		switch path = strings.TrimPrefix(path, below); {
		case path == "":
		case nested:
			err = l.subfolder(ctx, prefix+strings.TrimSuffix(path, "/")+"/")
		default:
			err = l.add(prefix + path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) subfolder(ctx context.Context, prefix string) error {
	dir := filepath.Join(l.root, prefix)
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return l.add(strings.TrimSuffix(prefix, "/")) // A submodule is gone, or something took its place.
	}
	switch repo, found := git.At(dir); {
	case !found || !usable(repo):
		return l.folder(ctx, prefix)
	case repo.Common == l.common:
		return nil // Another worktree of the same repository is verified by itself.
	default:
		return l.repository(ctx, repo, prefix)
	}
}

func (l *lister) folder(ctx context.Context, prefix string) error {
	if err := context.Cause(ctx); err != nil {
		return fmt.Errorf("listing the files of %s: %w", l.root, err)
	}
	entries, err := os.ReadDir(filepath.Join(l.root, prefix))
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission):
		return nil
	case err != nil:
		return err
	case prefix != "" && slices.ContainsFunc(entries, marksCache):
		return nil
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isCache(name):
		case entry.IsDir():
			err = l.subfolder(ctx, prefix+name+"/")
		default:
			err = l.add(prefix + name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) add(path string) error {
	if len(l.paths) == maxFiles {
		return fmt.Errorf("%s holds more than %d files, the most that dhf verifies", l.root, maxFiles)
	}
	l.paths = append(l.paths, path)
	return nil
}

// isCache reports whether name is only ever used for what tools can make again,
// or for the files that an agent's host keeps changing.
func isCache(name string) bool {
	switch name {
	case ".git", ".DS_Store", ".cache", ".gradle", ".tox", "__pycache__", "node_modules",
		".claude", ".claude.json", ".codex", ".copilot", ".gemini":
		return true
	}
	return false
}

// marksCache reports whether entry is how a tool labels a folder as its own.
func marksCache(entry fs.DirEntry) bool {
	return entry.Name() == "CACHEDIR.TAG" || entry.Name() == "pyvenv.cfg"
}
