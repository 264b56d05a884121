package ledger

import (
	"path/filepath"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/shellword"
)

// A Reach says how a deletion goes beyond one named file.
type Reach uint8

// The reaches. They combine.
const (
	Recursive Reach = 1 << iota // a folder goes with all in it
	Swept                       // nobody named the path: it came from a bare * or a pipe
)

// Remove records that c deletes path.
func (c *Cause) Remove(path string, reach Reach) {
	if c.Guest && path != "" {
		c.removeMounted(path, reach)
	}
	if path == "" || c.Guest || c.Dry {
		return
	}
	located := c.Locate(path)
	if search, ok := numbered(c.searches, located, word.Found); ok {
		c.removeFound(search, reach)
		return
	}
	if !word.Known(located) {
		c.removeUnresolved(located, reach)
		return
	}
	e := c.change(located, gate.Deletes)
	kind := c.Files.Stat(located).Kind
	switch {
	case kind == view.Dir && reach&Recursive == 0:
		c.Add(e) // It goes only if it is empty.
		return
	case kind == view.Dir, kind == view.File && (reach&Swept != 0 || isDatabase(located) || c.IsCredential(located)):
		c.judgeRemoval(&e)
	}
	c.Add(e)
	if reach&Recursive != 0 || kind == view.Link {
		c.removeGuarded(located)
	}
	if toggle := c.Files.Remove(located); c.Rescue != nil {
		c.Rescued(toggle) // A branch without that rescue must still find the files here.
	}
}

// judgeRemoval makes e destructive if what lies at its path by now cannot be given back.
func (c *Cause) judgeRemoval(e *gate.Effect) {
	if isGitLitter(e.Path) {
		return
	}
	for _, at := range c.Files.Originals(e.Path) {
		origin := c.Files.Stat(at).Origin
		if c.Losses.Scratch(origin) {
			root, holdsRoot := realpath.Below(origin, c.Session.Root)
			if !holdsRoot {
				continue
			}
			at, origin = filepath.Join(at, root), c.Session.Root
		}
		isStillThere := func(file string) bool {
			return strings.EqualFold(c.Files.Stat(at+file[min(len(origin), len(file)):]).Origin, file)
		}
		if c.Judge(e, "delete", loss.Query{Path: origin, Kinds: loss.Any, Only: isStillThere}) {
			return
		}
	}
}

// isGitLitter reports whether path is a leftover of an unfinished git command.
func isGitLitter(path string) bool {
	_, inside, ok := strings.Cut(filepath.ToSlash(path), "/.git/")
	return ok && (strings.HasSuffix(inside, ".lock") || strings.HasPrefix(inside, "rebase-") || inside == "sequencer")
}

// removeGuarded records the protected and persistence paths that go with a folder.
func (c *Cause) removeGuarded(dir string) {
	kind := c.Files.Stat(dir).Kind
	if kind == view.File {
		return
	}
	for _, guarded := range c.Zones.Guarded(dir) {
		// A folder that holds none of them, such as .github without hooks, is ordinary.
		if kind != view.Dir || c.Files.Stat(guarded).Kind != view.Absent {
			c.Add(c.change(guarded, gate.Deletes))
			return
		}
	}
}

func (c *Cause) removeUnresolved(located string, reach Reach) {
	zone, settled := c.zoneOfPartial(located, gate.Deletes)
	// Even in a stored script, "$DIR"/* with no DIR is the root of the file system.
	isSlip := located != word.Unset && strings.TrimRight(located, "/*") == word.Unset
	if reach == 0 && !isSlip || settled && zone == gate.Scratch || c.Via != "" && !isSlip {
		c.changeUnresolved(located, gate.Deletes)
		return
	}
	c.Add(gate.Effect{
		Category: gate.Destructive, Access: gate.Deletes, Zone: zone,
		Detail: "would delete in bulk at a path that cannot be known beforehand",
		Remedy: "Print the paths first, then name them in the command.",
	})
}

// Judge makes e destructive if doing verb to the selected files would lose one
// for good, or if git cannot tell, and reports whether it did.
func (c *Cause) Judge(e *gate.Effect, verb string, files loss.Query) bool {
	lost, err := c.Losses.First(c.Context, files)
	shown := c.Show(lost.Path)
	switch {
	case err != nil:
		e.Detail = "would " + verb + " files, and whether they can be recovered is unknown: " + err.Error()
	case lost.Kind == 0:
		return false
	case lost.Kind&loss.Edited != 0:
		e.Detail = "would " + verb + " uncommitted edits to " + shown
		e.Remedy = "To set them aside instead: " + c.stashCommand(lost.Path)
	case lost.Kind == loss.History:
		e.Detail = "would " + verb + " a repository's history, such as " + shown
		e.Remedy = "Name the files that should go, and leave .git in place."
	default:
		e.Detail = "would " + verb + " " + shown + ", which git cannot give back"
		e.Remedy = "Name only what should go, or set it aside first: " + shellword.Join("mv", shown) + ` "$(mktemp -d)"`
		if c.IsCredential(lost.Path) {
			e.Remedy = "Leave that file in place, or ask the person to remove it."
		}
	}
	e.Category = gate.Destructive
	return true
}

func (c *Cause) stashCommand(path string) string {
	repo, _ := git.Find(path)
	if here, _ := git.Find(c.Session.Dir); here.Root != repo.Root {
		return shellword.Join("git", "-C", repo.Root, "stash", "push", "--", path)
	}
	return shellword.Join("git", "stash", "push", "--", c.Show(path))
}

// IsPrecious reports whether the file at path may hold what git cannot give back.
func (c *Cause) IsPrecious(path string) bool {
	resolved := c.Resolve(path)
	if !word.Known(resolved) || c.Guest {
		return c.Guest || !c.IsScratch(path)
	}
	e := gate.Effect{Path: resolved}
	c.judgeRemoval(&e)
	return e.Category == gate.Destructive
}
