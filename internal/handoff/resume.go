package handoff

import (
	"context"
	"fmt"
	"slices"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/ident"
	"github.com/dhfgate/dhf/transition"
)

// Compacted counts a compaction of the party's context.
func (d *Desk) Compacted(ctx context.Context, p *Party) (err error) {
	// A handoff that is still on its way came before the compaction.
	if err := d.Collect(ctx, p.Key); err != nil {
		return err
	}
	r := evidence.NewRecord(evidence.Compaction, &p.Session)
	if r.Compactions, err = d.cfg.Store.AddCompaction(ctx, p.Key); err != nil {
		return err
	}
	return d.cfg.Record(ctx, r)
}

// Latest returns the workspace's latest checkpoint, or nil.
func (d *Desk) Latest(ctx context.Context, root string) (*transition.Checkpoint, error) {
	checkpoints, err := d.cfg.Store.Checkpoints(ctx, root)
	if len(checkpoints) == 0 {
		return nil, err
	}
	return &checkpoints[0], err
}

// Resume returns the checkpoint that successor leads to, or the latest if it is
// empty, and claims that checkpoint's successor if it has one.
func (d *Desk) Resume(ctx context.Context, p *Party, successor string) (*transition.Checkpoint, error) {
	if err := d.collectWorkspace(ctx, p.Root); err != nil {
		return nil, err
	}
	checkpoints, err := d.cfg.Store.Checkpoints(ctx, p.Root)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(checkpoints, func(c transition.Checkpoint) bool { return successor == "" || leadsTo(successor, &c) })
	if i < 0 {
		if successor != "" {
			return nil, fmt.Errorf("%w for the successor %q in %s", transition.ErrNoCheckpoint, successor, p.Root)
		}
		return nil, fmt.Errorf("%w in %s", transition.ErrNoCheckpoint, p.Root)
	}
	c := &checkpoints[i]
	if c.Successor == "" {
		return c, nil
	}
	claimant := p.Key
	if claimant == "" {
		claimant = fmt.Sprintf("%s (%s)", person, ident.New()) // Nothing shows that two runs are the same person's.
	}
	record, err := d.cfg.Store.Claim(ctx, c.Key, claimant)
	switch {
	case err != nil:
		return nil, err
	case record.Claimant != claimant:
		return nil, fmt.Errorf("%w: %s was resumed by %s", transition.ErrClaimed, c.Successor, record.Claimant)
	}
	return c, d.cfg.Record(ctx, checkpointRecord(evidence.Resume, p, c))
}

// leadsTo reports whether successor is that of c, or of an earlier compaction of its session.
func leadsTo(successor string, c *transition.Checkpoint) bool {
	for key := c.Key; key.Compaction > 0; key.Compaction-- {
		if successor == c.Successor || successor == successorOf(key) {
			return true
		}
	}
	return false
}
