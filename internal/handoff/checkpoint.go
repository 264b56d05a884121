package handoff

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/ident"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/transition"
)

// The most that a checkpoint keeps: bytes of each text, blockers, and files of a worktree.
const (
	maxNote     = 2000
	maxBlockers = 10
	maxChanged  = 100
)

const handoffRefused = "dhf wrote no checkpoint."

// A note is what a party adds to the facts of a handoff.
type note struct {
	// ID is that of the checkpoint, if it has been promised.
	ID       string   `json:"id,omitempty"`
	Next     string   `json:"next"`
	Blockers []string `json:"blockers,omitempty"`
}

func (p *Party) note(o *directive.Order) note {
	n := note{Next: text.Cut(p.redact(o.Next), maxNote)}
	for _, blocker := range o.Blockers[:min(len(o.Blockers), maxBlockers)] {
		n.Blockers = append(n.Blockers, text.Cut(p.redact(blocker), maxNote))
	}
	return n
}

func (n note) survey(p *Party) *survey {
	return &survey{Party: p, facts: gate.Stop{Handoff: true}, draft: transition.Checkpoint{ID: n.ID, NextTask: n.Next, Blockers: n.Blockers}}
}

// Handoff writes a checkpoint, if the stop chain permits.
func (d *Desk) Handoff(ctx context.Context, p *Party, o *directive.Order) (Outcome, error) {
	if err := d.Collect(ctx, p.Key); err != nil {
		return Outcome{}, err
	}
	return d.handoff(ctx, p, p.note(o))
}

func (d *Desk) handoff(ctx context.Context, p *Party, n note) (Outcome, error) {
	s := n.survey(p)
	if err := d.judge(ctx, s); err != nil {
		return Outcome{}, err
	}
	if !s.answers.Permit() {
		return d.refuse(ctx, s, handoffRefused)
	}
	checkpoint, err := d.commit(ctx, s)
	return Outcome{Checkpoint: checkpoint}, err
}

// successorOf names the successor that a desk proposes. It follows from the key,
// so a command that cannot write the record can still say what it will hold.
func successorOf(key transition.Key) string {
	sum := sha256.Sum256(fmt.Append(nil, key.Compaction, " ", key.SessionID))
	return "s-" + hex.EncodeToString(sum[:8])
}

// prepare completes the draft, and the facts that come from the store.
func (d *Desk) prepare(ctx context.Context, s *survey) (err error) {
	c := &s.draft
	c.ID, c.Time = cmp.Or(c.ID, ident.New()), time.Now().UTC()
	c.SessionID, c.Root, c.Lane, c.Phase = s.Key, s.Root, s.Lane, s.Phase
	for i := range s.facts.Worktrees {
		c.Work = append(c.Work, s.work(ctx, &s.facts.Worktrees[i]))
	}
	if c.Compaction, err = d.cfg.Store.Compactions(ctx, s.name()); err != nil {
		return err
	}
	if c.Compaction > 0 {
		record, _, err := d.cfg.Store.Lookup(ctx, c.Key)
		if err != nil {
			return err
		}
		c.Successor = cmp.Or(record.Successor, successorOf(c.Key))
		if record.Claimant != s.Key && !strings.HasPrefix(record.Claimant, person) {
			s.facts.TakenBy = record.Claimant
		}
	}
	s.facts.Compactions, s.facts.Successor = c.Compaction, c.Successor

	checkpoints, err := d.cfg.Store.Checkpoints(ctx, s.Root)
	if i := slices.IndexFunc(checkpoints, func(old transition.Checkpoint) bool { return old.SessionID == s.Key }); i >= 0 {
		last := &checkpoints[i]
		if !s.facts.Handoff {
			c.NextTask, c.Blockers = last.NextTask, last.Blockers
		}
		if s.facts.Repeat = saysTheSame(c, last); s.facts.Repeat {
			*c = *last
		}
	}
	return err
}

func saysTheSame(a, b *transition.Checkpoint) bool {
	return a.Key == b.Key && a.Phase == b.Phase && a.Lane == b.Lane && a.NextTask == b.NextTask && slices.Equal(a.Blockers, b.Blockers) &&
		slices.EqualFunc(a.Work, b.Work, func(x, y transition.Work) bool {
			return x.Dir == y.Dir && x.Digest == y.Digest && x.Commit == y.Commit && (x.Receipt == nil) == (y.Receipt == nil)
		})
}

func (s *survey) work(ctx context.Context, tree *gate.Worktree) transition.Work {
	work := transition.Work{Dir: tree.Dir, Digest: tree.Digest, Changed: s.changedFiles(tree)}
	if s.verified(tree) {
		work.Receipt = tree.Receipt
	}
	// Where git cannot tell, as before the first commit, the checkpoint does without.
	if repo, ok := git.Find(tree.Dir); ok {
		head, _ := repo.Output(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
		work.Commit = strings.TrimSpace(string(head))
		if s.Key == "" {
			dirty, _ := repo.Dirty(ctx)
			work.Changed = dirty[:min(len(dirty), maxChanged)]
		}
	}
	return work
}

// changedFiles returns the first files that the session changed, in any turn.
func (s *survey) changedFiles(tree *gate.Worktree) []string {
	files := slices.Concat(s.progress.Changed[tree.Dir], tree.Changed)
	slices.Sort(files)
	files = slices.Compact(files)
	return files[:min(len(files), maxChanged)]
}

// commit writes the draft down. The successor comes first and the checkpoint
// last, so that a retry after a crash at any point finishes the same handoff.
func (d *Desk) commit(ctx context.Context, s *survey) (*transition.Checkpoint, error) {
	c := &s.draft
	for _, tree := range s.facts.Worktrees {
		if !tree.Unverified {
			continue
		}
		if err := d.unflag(ctx, s.Root, tree.Dir); err != nil {
			return nil, err
		}
	}
	if s.facts.Repeat {
		return c, nil
	}
	if c.Compaction > 0 {
		record, err := d.cfg.Store.Propose(ctx, c.Key, c.Successor)
		if err != nil {
			return nil, err
		}
		c.Successor = record.Successor
	}
	r := checkpointRecord(evidence.Handoff, s.Party, c)
	r.Shadow = evidence.Findings(s.answers)
	if err := d.cfg.Record(ctx, r); err != nil {
		return nil, err
	}
	if err := d.cfg.Store.Save(ctx, *c); err != nil {
		return nil, err
	}
	return c, nil
}

func checkpointRecord(event evidence.Event, p *Party, c *transition.Checkpoint) evidence.Record {
	r := evidence.NewRecord(event, &p.Session)
	r.Checkpoint, r.Successor, r.Compactions, r.NextTask, r.Blockers = c.ID, c.Successor, c.Compaction, c.NextTask, c.Blockers
	for _, work := range c.Work {
		r.Commit, r.ContentDigest = cmp.Or(r.Commit, work.Commit), cmp.Or(r.ContentDigest, work.Digest)
		r.ChangedFiles = append(r.ChangedFiles, work.Changed...)
	}
	return r
}
