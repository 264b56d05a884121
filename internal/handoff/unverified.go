package handoff

import (
	"context"
	"slices"

	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/transition"
)

// maxUnverified is how many unverified stops are kept for a workspace.
const maxUnverified = 50

// Unverified returns the workspace's unverified stops that no pass has made good.
func (d *Desk) Unverified(root string) ([]transition.UnverifiedStop, error) {
	stops, _, err := d.unverified.Get(root)
	return slices.DeleteFunc(slices.Clone(stops), func(stop transition.UnverifiedStop) bool { return gone(stop.Dir) }), err
}

func (d *Desk) flag(ctx context.Context, root string, stops []transition.UnverifiedStop) error {
	return d.unverified.Update(ctx, root, func(stored *[]transition.UnverifiedStop) error {
		for _, stop := range stops {
			*stored = append(slices.DeleteFunc(*stored, func(old transition.UnverifiedStop) bool {
				return old.SessionID == stop.SessionID && old.Dir == stop.Dir
			}), stop)
		}
		*stored = (*stored)[max(0, len(*stored)-maxUnverified):]
		return nil
	})
}

// unflag forgets the unverified stops in a worktree whose content has passed.
func (d *Desk) unflag(ctx context.Context, root, dir string) error {
	there := func(stop transition.UnverifiedStop) bool { return stop.Dir == dir }
	if stops, _, err := d.unverified.Get(root); !slices.ContainsFunc(stops, there) {
		return err
	}
	return d.unverified.Update(ctx, root, func(stored *[]transition.UnverifiedStop) error {
		if *stored = slices.DeleteFunc(*stored, there); len(*stored) == 0 {
			return state.ErrDelete
		}
		return nil
	})
}
