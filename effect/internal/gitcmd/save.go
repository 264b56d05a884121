package gitcmd

import (
	"slices"

	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// saving returns the worktree in which c would save the paths, or nil if that cannot be relied on.
func (c *command) saving(pathspecs []string) *loss.Worktree {
	r := c.repo()
	if r.disk == nil || c.Dry || c.inv.Has("--patch") || slices.ContainsFunc(pathspecs, func(s string) bool { return !word.Known(s) }) {
		return nil
	}
	worktree := c.Losses.Worktree(*r.disk)
	c.Rescued(worktree.Checkpoint())
	return worktree
}

func (c *command) add() {
	kinds := loss.Edited | loss.Untracked
	if c.inv.Has("--update") {
		kinds = loss.Edited
	}
	for _, path := range c.inv.Operands {
		// Forcing an ignored credential into the index copies it to wherever the commit goes.
		if c.inv.Has("--force") && !c.Dry && c.Exists(path) && c.IsCredential(path) {
			c.Read(path)
		}
	}
	if worktree := c.saving(c.inv.Operands); worktree != nil {
		worktree.Add(c.selection(kinds, c.inv.Operands)...)
	}
}

func (c *command) unstage() {
	if worktree := c.saving(nil); worktree != nil {
		worktree.Unstage()
	}
}

func (c *command) commit() {
	if worktree := c.saving(c.inv.Operands); worktree != nil {
		if c.inv.Has("--all") || len(c.inv.Operands) > 0 {
			worktree.Add(c.selection(loss.Edited, c.inv.Operands)...)
		}
		worktree.Commit()
		if !c.inv.Has("--no-verify") && c.hasCommitHook() {
			c.Risks++
		}
	}
}

// hasCommitHook reports whether the repository has a hook that can refuse a commit.
func (c *command) hasCommitHook() bool {
	disk := c.repo().disk
	return c.Exists(disk.Common+"/hooks/pre-commit") || c.Exists(disk.Common+"/hooks/commit-msg") || disk.HooksPath(c.Session.Home) != ""
}

func (c *command) stash() {
	inv, r := c.inv, c.repo()
	pathspecs := inv.Operands
	if inv.Subcommand() == "save" {
		pathspecs = nil // They are its message.
	}
	switch inv.Subcommand() {
	case "", "push", "save":
		kinds := loss.Edited
		if inv.Has("--all") {
			kinds |= loss.Untracked | loss.Ignored
		} else if inv.Has("--include-untracked") {
			kinds |= loss.Untracked
		}
		if worktree := c.saving(pathspecs); worktree != nil {
			worktree.Stash(c.selection(kinds, pathspecs)...)
		}
		r.applied = false
	case "pop":
		if worktree := c.saving(nil); worktree != nil {
			worktree.Unstash()
		}
	case "apply":
		r.applied = true
	case "drop", "clear":
		c.dropStashes(inv.Subcommand() == "clear")
	}
}

// dropStashes follows the dropping of one stash, or of all.
func (c *command) dropStashes(all bool) {
	worktree, r := c.saving(nil), c.repo()
	if worktree == nil {
		c.discard("drop", nil)
		return
	}
	files, isOwn := worktree.Unstash()
	if r.applied && !all {
		r.applied = false
		return
	}
	c.discard("drop the stash that holds", files)
	if (all || !isOwn) && !c.IsScratch(r.root) && c.fullName("refs/stash") != "" {
		c.Add(gate.Effect{
			Category: gate.Destructive,
			Detail:   "would drop stashed changes, which nothing else holds",
			Remedy:   "Leave the stash, or take it back with git stash pop, which drops it once it is applied.",
		})
	}
}
