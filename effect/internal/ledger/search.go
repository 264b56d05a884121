package ledger

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// maxVisits bounds the searches of one call. Past it, the results count as unknown.
const maxVisits = 300_000

// A Search selects files below a folder, as find does. It is carried out only if
// its results are deleted, or may be credentials.
type Search struct {
	Root string
	// Names are the patterns by which it asks for files, if any.
	Names []string
	// Test reports whether a file may be a result, and whether to look inside it.
	Test func(Visit) (selected, descend bool)

	resolved string
}

// A Visit is a file that a search comes to.
type Visit struct {
	Path     string // as the search prints it
	Resolved string
	Kind     view.Kind
	Depth    int
}

// Find returns a word that stands for each result of the search.
func (c *Cause) Find(search Search) string {
	if search.resolved = c.Resolve(search.Root); !word.Known(search.resolved) {
		return search.Root + "/" + word.Unknown
	}
	c.searches = append(c.searches, search)
	return strings.TrimSuffix(search.Root, "/") + "/" + word.Found + strconv.Itoa(len(c.searches)-1)
}

// Results returns the resolved paths that a word from [Cause.Find] stands for. It
// reports false for any other word, and if there are too many.
func (c *Cause) Results(found string) (paths []string, ok bool) {
	const maxResults = 1000
	search, ok := numbered(c.searches, found, word.Found)
	ok = ok && c.walk(search, func(path string) bool {
		paths = append(paths, path)
		return len(paths) <= maxResults
	})
	return paths, ok && len(paths) <= maxResults
}

// walk yields the resolved results of a search until yield returns false. It
// reports false if there are too many files to look at. Build output and caches
// are not looked into: nothing in them matters.
func (c *Cause) walk(search Search, yield func(resolved string) bool) bool {
	var visit func(v Visit) bool
	visit = func(v Visit) bool {
		if c.visits++; c.visits > maxVisits || c.Context.Err() != nil {
			c.visits = maxVisits + 1
			return false
		}
		if v.Kind = c.Files.Stat(v.Resolved).Kind; v.Kind == view.Absent {
			return true
		}
		selected, descend := search.Test(v)
		if selected && !yield(v.Resolved) {
			return false
		}
		if v.Kind != view.Dir || !descend || v.Depth > 0 && c.isDisposable(v.Resolved) {
			return true
		}
		for _, name := range c.Files.List(v.Resolved) {
			if !visit(Visit{Path: strings.TrimSuffix(v.Path, "/") + "/" + name, Resolved: filepath.Join(v.Resolved, name), Depth: v.Depth + 1}) {
				return false
			}
		}
		return true
	}
	visit(Visit{Path: search.Root, Resolved: search.resolved})
	return c.visits <= maxVisits
}

// isDisposable reports whether dir is scratch, and the workspace does not lie in it.
func (l *Ledger) isDisposable(dir string) bool {
	_, holdsRoot := realpath.Below(dir, l.Session.Root)
	return !holdsRoot && l.Losses.Scratch(dir)
}

// removeFound records that c deletes the results of a search.
func (c *Cause) removeFound(search Search, reach Reach) {
	anywhere := filepath.Join(search.resolved, word.Unknown)
	c.changeUnresolved(anywhere, gate.Deletes)
	if c.isDisposable(search.resolved) {
		return
	}
	complete := c.walk(search, func(path string) bool {
		before := len(c.Effects)
		c.Remove(path, reach|Swept)
		return len(c.Effects) == before || c.Effects[before].Category != gate.Destructive
	})
	if !complete {
		c.removeUnresolved(anywhere, Swept)
	}
}
