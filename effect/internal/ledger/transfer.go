package ledger

import (
	"path/filepath"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// Landing returns where source lands when it is copied, moved or linked to target.
func (c *Cause) Landing(source, target string, several bool) string {
	resolved := c.Resolve(target)
	if several || strings.HasSuffix(target, "/") || word.Known(resolved) && c.Files.Stat(resolved).Kind == view.Dir {
		return strings.TrimSuffix(target, "/") + "/" + filepath.Base(source)
	}
	return target
}

// Copy records that c copies a file or folder to exactly the path to.
func (c *Cause) Copy(from, to string) {
	content := c.Read(from)
	target, ok := c.open(to, content)
	if !ok {
		return
	}
	c.replace(target, content)
	if source := c.Resolve(from); word.Known(source) && !isStream(from) {
		c.landOnGuarded(source, target)
		c.Files.Copy(source, target)
	} else {
		c.Files.Write(target, content)
	}
}

// Move records that c moves a file or folder to exactly the path to.
func (c *Cause) Move(from, to string) {
	if c.Guest || c.Dry || from == "" {
		return
	}
	source := c.Locate(from)
	if isStream(to) {
		c.Remove(from, Swept)
		return
	}
	if !word.Known(source) {
		c.changeUnresolved(source, gate.Deletes)
		c.Write(to, word.Text(word.Unknown))
		return
	}
	if c.Files.Stat(source).Kind != view.Link && c.IsCredential(source) {
		c.Read(source)
	}
	c.Add(c.change(source, gate.Deletes))
	c.removeGuarded(source)
	if target := c.Locate(to); word.Known(target) {
		c.replace(target, c.Files.Open(source))
		c.landOnGuarded(source, target)
		if c.Files.Stat(source).Kind == view.Dir && c.Files.Stat(target).Kind == view.File {
			return // A folder cannot take the place of a file.
		}
		if !c.Unseen && c.Files.Stat(filepath.Dir(target)).Kind != view.Dir {
			c.Risks++
		}
		c.Rescued(c.Files.Move(source, target))
	} else {
		c.changeUnresolved(target, gate.Writes)
	}
}

// Link records that c makes a link at path.
func (c *Cause) Link(target, path string) {
	located := c.Locate(path)
	switch {
	case c.Guest || c.Dry:
	case !word.Known(located):
		c.changeUnresolved(located, gate.Writes)
	default:
		c.replace(located, word.Stream{})
		if word.Known(target) {
			c.landOnGuarded(c.Files.Resolve(filepath.Dir(located), target), located)
		}
		c.Files.Symlink(target, located)
	}
}

// landOnGuarded records the protected and persistence paths that a folder would
// fill if it took the place of target.
func (c *Cause) landOnGuarded(source, target string) {
	if c.Files.Stat(source).Kind != view.Dir {
		return
	}
	for _, guarded := range c.Zones.Guarded(target) {
		rel, _ := realpath.Below(target, guarded)
		if c.Files.Stat(c.Files.Resolve(source, rel)).Kind != view.Absent {
			c.Add(c.change(guarded, gate.Writes))
		}
	}
}
