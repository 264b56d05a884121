package replay

import (
	"context"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/scope"
)

// rezone moves the recorded paths into the zones that the draft gives them.
//
// A recorded zone may rest on what the disk held then, such as build output or
// a worktree. So paths are sorted by name alone, and a zone changes only where
// the draft has a say, or takes back the current policy's.
func (r *Replay) rezone(ctx context.Context, req *gate.Request, current, draft scope.Config) {
	if entries(current)+entries(draft) == 0 {
		return
	}
	builtIn, before, after := scope.New(scope.Config{}, &req.Session), scope.New(current, &req.Session), scope.New(draft, &req.Session)
	for i := range req.Effects {
		e := &req.Effects[i]
		if e.Path == "" {
			continue
		}
		byName := func(zones *scope.Zones) gate.Zone { return zones.Zone(ctx, e.Path, gate.Reads) }
		plain, was, now := byName(builtIn), byName(before), byName(after)
		fromDisk := e.Zone != plain && e.Zone != was
		if now == gate.Protected && now != plain || !fromDisk {
			move(e, now)
		}
		if e.Access == gate.Deletes && len(draft.Protected) > 0 {
			for _, path := range r.guarded(draft, &req.Session, e.Path) {
				if after.Zone(ctx, path, gate.Reads) != builtIn.Zone(ctx, path, gate.Reads) {
					e.Zone = gate.Protected
				}
			}
		}
	}
}

// guarded returns what the draft guards below dir. That takes a look at the disk
// for links, which serves all the records of one root that follow each other.
func (r *Replay) guarded(draft scope.Config, s *gate.Session, dir string) []string {
	if r.surveyed == nil || r.surveyedRoot != s.Root {
		r.surveyed, r.surveyedRoot = scope.New(draft, s), s.Root
	}
	return r.surveyed.Guarded(dir)
}

func entries(cfg scope.Config) int { return len(cfg.Roots) + len(cfg.Protected) + len(cfg.Scratch) }

// move changes an effect's zone, and its category with it: a change to scratch
// counts as a read.
func move(e *gate.Effect, zone gate.Zone) {
	switch {
	case !e.Changes() || zone == e.Zone:
	case zone == gate.Scratch && (e.Category == gate.RepoWrite || e.Category == gate.Destructive):
		e.Category, e.Needs = gate.Read, ""
	case e.Category == gate.Read:
		e.Category = gate.RepoWrite
	}
	e.Zone = zone
}
