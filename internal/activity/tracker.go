// Package activity tells which changes to a worktree are an agent session's own.
//
// A turn is the time between two stops of a session. Its first call that may
// change a worktree takes a snapshot, the baseline, and each such call leaves a
// mark: when it was allowed, and which paths it names. At a stop, the files that
// differ from the baseline are put down to the marks of all sessions there.
package activity

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/content"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/worktree"
)

// baselineBudget is the longest that a call waits for a baseline. Without one,
// a file that was written counts as changed whatever it holds.
const baselineBudget = 2 * time.Second

// A Tracker is safe for concurrent use, also by several processes.
type Tracker struct {
	stateDir  string
	snapshots shelf // the latest of each worktree, to spare reading its files again
	baselines shelf // by session, then worktree
	marks     shelf // by worktree, then session
}

// NewTracker returns the tracker in the state folder dir, or in memory if dir is empty.
func NewTracker(dir string) *Tracker {
	return &Tracker{dir, newShelf(dir, "snapshots"), newShelf(dir, "baselines"), newShelf(dir, "marks")}
}

// Note remembers what an allowed call of the session may change.
func (t *Tracker) Note(ctx context.Context, session string, req *gate.Request) error {
	for dir, paths := range reach(req) {
		if !t.baselines.has(session, dir, time.Time{}) {
			if err := t.begin(ctx, session, dir, worktree.In(req).Added(dir) == dir); err != nil {
				return err
			}
		}
		if err := t.marks.put(dir, session, encodeMarks(time.Now(), paths), appending); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tracker) begin(ctx context.Context, session, dir string, added bool) error {
	budget := baselineBudget
	if deadline, ok := ctx.Deadline(); ok {
		budget = min(budget, time.Until(deadline)/2)
	}
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	baseline := fmt.Appendf(nil, turnHeading, time.Now().UnixNano(), dir)
	if added {
		return t.baselines.put(session, dir, append(baseline, checkout...), yielding)
	}
	// A worktree that cannot be read is no reason to block a call. The stop reports it.
	if snapshot, err := t.Scan(ctx, dir, t.Known(dir)); err == nil {
		baseline = append(baseline, snapshot.Encode()...)
	}
	return t.baselines.put(session, dir, baseline, yielding)
}

// Known returns the last snapshot that was kept of the worktree, for [Tracker.Scan].
func (t *Tracker) Known(dir string) content.Snapshot {
	known, _ := content.Decode(t.snapshots.get(dir, dir))
	return known
}

// Scan takes a snapshot of the worktree, and keeps it where the state can be written.
func (t *Tracker) Scan(ctx context.Context, dir string, known content.Snapshot) (content.Snapshot, error) {
	var exclude string
	if t.stateDir != "" {
		exclude = realpath.Of(t.stateDir)
	}
	snapshot, err := content.Scan(ctx, dir, exclude, known)
	if snapshot.WorthKeeping() {
		_ = t.snapshots.put(dir, dir, snapshot.Encode(), replacing)
	}
	return snapshot, err
}

// turnHeading comes before the snapshot in a baseline, and carries its version.
const turnHeading = "dhf turn 1 %d %q\n"

// checkout takes the snapshot's place for a worktree that is not there yet.
const checkout = "as checked out\n"

// A Turn is what a session may have done to one worktree since it last stopped.
type Turn struct {
	Dir string

	session  string
	began    time.Time
	baseline content.Snapshot
	// hasBaseline is false if the worktree could not be read in time.
	hasBaseline bool
	// added means that the turn made the worktree, so that git knows how it began.
	added bool
}

// Turns returns a turn for each worktree that the session may have changed.
func (t *Tracker) Turns(session string) ([]Turn, error) {
	baselines, err := t.baselines.others(session, "", time.Time{})
	var turns []Turn
	for _, data := range baselines {
		if len(data) == 0 {
			continue // All that the loss of power leaves of a file.
		}
		turn, began, reader := Turn{session: session}, int64(0), bytes.NewReader(data)
		if _, err := fmt.Fscanf(reader, turnHeading, &began, &turn.Dir); err != nil {
			return nil, fmt.Errorf("a baseline under %s is damaged: %w", t.stateDir, err)
		}
		snapshot := data[len(data)-reader.Len():]
		turn.began, turn.added = time.Unix(0, began), string(snapshot) == checkout
		turn.baseline, turn.hasBaseline = content.Decode(snapshot)
		turns = append(turns, turn)
	}
	return turns, err
}

// Review returns the digest of the turn's worktree, and the files that the
// turn's own calls changed. A turn with only a Dir has changed none.
func (t *Tracker) Review(ctx context.Context, turn Turn) (digest string, changed []string, err error) {
	known := turn.baseline
	if !turn.hasBaseline || t.snapshots.has(turn.Dir, turn.Dir, turn.began) {
		known = t.Known(turn.Dir)
	}
	now, err := t.Scan(ctx, turn.Dir, known)
	if err != nil {
		return "", nil, err
	}
	if turn.session != "" {
		changed, err = t.changed(ctx, turn, now)
	}
	return now.Digest(), changed, err
}

// End ends the session's turns: what they changed is no longer asked about.
func (t *Tracker) End(session string) error { return t.baselines.clear(session) }

// Expire deletes what was last written before cutoff.
func (t *Tracker) Expire(_ context.Context, cutoff time.Time) error {
	return errors.Join(t.snapshots.expire(cutoff), t.baselines.expire(cutoff), t.marks.expire(cutoff))
}
