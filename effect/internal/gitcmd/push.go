package gitcmd

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// push records one effect for each ref that would change on the remote.
func (c *command) push() {
	inv := c.inv
	if c.Dry {
		return
	}
	c.drop(gate.Push)
	remote, refspecs := inv.Last("--repo"), inv.Operands
	if len(refspecs) > 0 {
		remote, refspecs = refspecs[0], refspecs[1:]
	}
	if remote == "" {
		branch := "branch." + c.branch()
		remote = cmp.Or(c.setting(branch+".pushremote"), c.setting("remote.pushdefault"), c.setting(branch+".remote"), "origin")
	}
	address := cmp.Or(c.setting("remote."+remote+".pushurl"), c.setting("remote."+remote+".url"), remote)
	if isLocal(address) && strings.Contains(address, "/") && c.IsScratch(strings.TrimPrefix(address, "file://")) {
		return
	}
	c.Send(c.Argv...)
	switch {
	case inv.Has("--mirror") || c.setting("remote."+remote+".mirror") == "true":
		refspecs = []string{"+*"}
	case inv.Has("--all"):
		refspecs = append(slices.Clip(refspecs), "*")
	case len(refspecs) == 0 && c.setting("push.default") == "matching":
		refspecs = []string{"*"}
	case len(refspecs) == 0:
		refspecs = []string{cmp.Or(c.setting("remote."+remote+".push"), "HEAD")}
	}
	for _, refspec := range refspecs {
		c.pushRef(remote, refspec)
	}
}

func (c *command) pushRef(remote, refspec string) {
	refspec, forced := strings.CutPrefix(refspec, "+")
	source, target, hasTarget := strings.Cut(refspec, ":")
	e := gate.Effect{Category: gate.Push, Access: gate.Writes}
	if c.inv.Has("--delete") || source == "" && target != "" {
		e.Access = gate.Deletes
	}
	if !hasTarget {
		target = c.targetOf(source, e.Access)
	}
	target = strings.TrimPrefix(strings.TrimPrefix(target, "refs/"), "heads/")
	if word.Known(target) && !strings.Contains(target, "*") && !strings.HasPrefix(target, "tags/") {
		e.Branch = target
	}
	if word.Known(remote) {
		e.Remote = remote
	}
	where := strings.TrimSpace(e.Remote + " " + e.Branch)
	switch {
	case forced || c.inv.Has("--force"):
		e.Category, e.Needs = gate.Destructive, gate.CanNetwork
		e.Detail = "would force a push to " + where + ", whatever commits are lost there"
		e.Remedy = "Use --force-with-lease, which stops if others have pushed."
	case e.Access == gate.Deletes && c.isDefaultBranch(remote, target):
		e.Category, e.Needs = gate.Destructive, gate.CanNetwork
		e.Detail, e.Remedy = "would delete the default branch, "+where, "Ask the person to do it."
	case e.Access == gate.Deletes:
		e.Detail = "would delete a ref of " + where
	case remote == "heroku" || remote == "dokku":
		e.Category = gate.Release
	}
	c.Add(e)
}

// targetOf returns the remote ref that a push of source changes, if it names no other.
func (c *command) targetOf(source string, access gate.Access) string {
	switch {
	case source == "HEAD" || source == "@":
		source = c.branch()
		if len(c.inv.Operands) > 1 {
			return source
		}
	case source == "tag", slices.Contains(c.repo().tags, source), slices.Contains(strings.Fields(c.ask("tag", "--list", "--no-column")), source):
		return "tags/" + source
	}
	if mode := c.setting("push.default"); access != gate.Deletes && (mode == "upstream" || mode == "tracking") {
		return cmp.Or(c.setting("branch."+source+".merge"), word.Unknown)
	}
	return source
}

func (c *command) isDefaultBranch(remote, branch string) bool {
	if head := c.fullName("refs/remotes/" + remote + "/HEAD"); head != "" {
		return head == "refs/remotes/"+remote+"/"+branch
	}
	return branch == "main" || branch == "master" || branch == "trunk"
}
