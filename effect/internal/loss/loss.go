// Package loss works out what a deletion or a git discard would lose for good.
package loss

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Kind is a set of reasons why git cannot give a file back.
type Kind uint8

// The reasons.
const (
	Unstaged  Kind = 1 << iota // its content differs from the index
	Staged                     // the index differs from the last commit
	Untracked                  // git does not know it
	Ignored                    // git is told not to know it
	History                    // it is the repository itself

	Edited = Unstaged | Staged
	Any    = Edited | Untracked | Ignored | History
)

// A Loss is a file that would be lost.
type Loss struct {
	Path string
	Kind Kind
}

// A Judge answers for one call. It asks git at most once about each worktree.
type Judge struct {
	// Started is when the agent session began. Newer untracked files are its own.
	Started time.Time
	// Scratch reports whether a path may be deleted freely.
	Scratch func(path string) bool

	worktrees map[string]*Worktree
}

// A Query selects files.
type Query struct {
	Path  string // a file, or a folder to look through
	Kinds Kind
	Only  func(path string) bool // optional
	// Loose leaves out the folders in which git tracks nothing.
	Loose bool
}

// First returns a selected file that git cannot give back. Its Kind is 0 if there is none.
func (j *Judge) First(ctx context.Context, q Query) (Loss, error) {
	repo, inRepo := git.Find(q.Path)
	if !inRepo {
		return j.firstOld(ctx, q, q.Path, Untracked)
	}
	if _, inside := realpath.Below(repo.Common, q.Path); inside {
		return j.firstOld(ctx, q, q.Path, History)
	}
	worktree := j.Worktree(repo)
	changes, err := worktree.changesAt(ctx, q.Path)
	if err != nil {
		return Loss{}, err
	}
	for _, change := range changes {
		switch kind := change.Kind & q.Kinds &^ worktree.saved(change.Path, q.Kinds); {
		case kind&Edited != 0 && q.selects(change.Path):
			return Loss{change.Path, kind}, nil
		case kind&(Untracked|Ignored) != 0:
			if lost, err := j.firstOld(ctx, q, change.Path, kind); lost.Kind != 0 || err != nil {
				return lost, err
			}
		}
	}
	if _, inside := realpath.Below(q.Path, repo.Common); inside && q.Kinds&History != 0 {
		return j.firstOld(ctx, q, repo.Common, History)
	}
	return Loss{}, nil
}

func (q Query) selects(path string) bool { return q.Only == nil || q.Only(path) }

// firstOld looks through files that git does not track for one that predates the session.
func (j *Judge) firstOld(ctx context.Context, q Query, top string, kind Kind) (lost Loss, err error) {
	err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case os.IsNotExist(err):
			return nil
		case err != nil:
			return err
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case !entry.IsDir():
			if entry.Type().IsRegular() && !isLitter(entry.Name()) && j.isOld(entry) && q.selects(path) && !j.Scratch(path) {
				lost = Loss{path, kind}
				return fs.SkipAll
			}
			return nil
		case q.Loose || kind != History && j.Scratch(path):
			return fs.SkipDir
		}
		if _, nested := git.At(path); !nested {
			return nil
		}
		if q.Kinds&History == 0 { // Git leaves another repository alone.
			return fs.SkipDir
		}
		if lost, err = j.First(ctx, Query{Path: path, Kinds: Any, Only: q.Only}); err != nil {
			return err
		} else if lost.Kind != 0 {
			return fs.SkipAll
		}
		return fs.SkipDir
	})
	return lost, err
}

func (j *Judge) isOld(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err != nil || j.Started.IsZero() || !info.ModTime().After(j.Started)
}

// isLitter reports whether tools leave files of this name beside the sources, and make them again.
func isLitter(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".pyc", ".pyo", ".o", ".class", ".tsbuildinfo", ".ds_store", ".eslintcache", ".coverage":
		return true
	}
	return name == "Thumbs.db"
}
