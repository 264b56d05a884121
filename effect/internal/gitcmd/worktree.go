package gitcmd

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

func (c *command) worktree() {
	operands := c.inv.Operands
	if len(operands) == 0 || c.Guest || c.Dry {
		return
	}
	switch place := operands[0]; c.inv.Subcommand() {
	case "add":
		c.claim(place)
		c.makeRepository(place, cmp.Or(c.inv.Last("-b"), word.At(operands, 1, path.Base(place))))
	case "move":
		c.claim(operands[len(operands)-1])
		c.Move(place, operands[len(operands)-1])
	case "remove":
		// Git refuses what is no worktree and, unless it is forced, one with changes.
		if located := c.Locate(place); !word.Known(located) && c.inv.Has("--force") {
			c.Remove(place, ledger.Recursive)
		} else if located == c.Session.Root {
			if !c.Exists(place + "/.git/HEAD") { // A linked one, which takes its settings with it.
				c.Remove(place, ledger.Recursive)
			}
		} else if c.Exists(place + "/.git") {
			if c.inv.Has("--force") {
				c.Remove(place, ledger.Recursive)
			} else {
				c.WriteIn(place, "", "")
				c.Files.Remove(located)
			}
		}
	}
}

// submodule follows the command of "foreach", in folders that are not worked out.
func (c *command) submodule() {
	if c.inv.Subcommand() == "foreach" {
		each := *c.Process
		each.Dir, each.Via = filepath.Join(c.repo().root, word.Unknown), cmp.Or(c.Via, c.Words)
		each.Shell(shell.Script{Text: strings.Join(slices.Concat(c.inv.Operands, c.inv.Rest), " ")})
		c.inv.Values = nil
	}
}

// claim records that a worktree would be put at place.
func (c *command) claim(place string) {
	resolved := c.Resolve(place)
	if !word.Known(resolved) {
		if known := word.Prefix(resolved); known != "" && c.Zones.Worktree(c.Context, filepath.Clean(known+"_")) != gate.Governed {
			c.WriteIn(place, "", "")
		}
		return
	}
	e := gate.Effect{Category: gate.Read, Access: gate.Writes, Path: resolved, Zone: c.Zones.Worktree(c.Context, resolved)}
	if e.Zone != gate.Scratch {
		e.Category, e.Remedy = gate.RepoWrite, "Put the worktree in the workspace, in a new folder beside it, or in a temporary folder."
	}
	c.Add(e)
}

// create follows git init and git clone.
func (c *command) create(name string) {
	operands := c.inv.Operands
	if name == "init" {
		place := word.At(operands, 0, ".")
		c.Mkdir(place)
		c.WriteIn(place, "", "")
		c.makeRepository(place, cmp.Or(c.inv.Last("--initial-branch"), word.Unknown))
		return
	}
	if len(operands) == 0 {
		return
	}
	source := strings.TrimRight(operands[0], "/")
	if isLocal(source) {
		c.drop(gate.Network)
	}
	place := word.At(operands, 1, strings.TrimSuffix(source[strings.LastIndexAny(source, "/:")+1:], ".git"))
	c.Mkdir(place)
	c.makeRepository(place, cmp.Or(c.inv.Last("--branch"), word.Unknown))
	if r := c.repoAt(c.Resolve(place)); isLocal(source) {
		r.settings["remote.origin.url"] = c.Resolve(strings.TrimPrefix(source, "file://"))
	}
}

// makeRepository shows later commands a repository at place, unless there is one.
func (c *command) makeRepository(place, branch string) {
	if root := c.Resolve(place); word.Known(root) && !c.Guest && !c.Exists(filepath.Join(root, ".git")) {
		c.Files.Mkdir(filepath.Join(root, ".git"))
		delete(c.state.repos, root)
		c.repoAt(root).branch, c.Unseen = branch, true
	}
}

// isLocal reports whether a repository's address is a path on this machine.
func isLocal(address string) bool {
	before, _, hasColon := strings.Cut(address, ":")
	return word.Prefix(address) != "" && (!hasColon || before == "file" || strings.Contains(before, "/") || filepath.VolumeName(address) != "")
}
