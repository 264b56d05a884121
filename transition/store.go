// Package transition holds the second half of the flow: no handoff without
// fresh verification, and exactly one successor after a compaction.
//
// [VerifyGate] and [CompactGate] are the gates of the stop chain. Work that passes them
// is written down as a [Checkpoint]. If the agent's context was compacted, the
// handoff first proposes its successor to a [Store], where the first record wins.
package transition

import (
	"context"
	"errors"
)

// MaxCheckpoints is how many sessions' checkpoints a [Store] returns for a workspace.
const MaxCheckpoints = 50

var (
	// ErrNoRecord is the error of claiming a successor that was never recorded.
	ErrNoRecord = errors.New("no successor is recorded for that compaction")
	// ErrNoCheckpoint is the error of resuming work that was never handed off.
	ErrNoCheckpoint = errors.New("there is no checkpoint to resume")
	// ErrClaimed is the error of resuming a successor that another has resumed.
	ErrClaimed = errors.New("the successor is already claimed")
)

// A Store keeps compactions, successors and checkpoints. It must be safe for
// concurrent use, and a write must be durable by the time that it returns. After
// an error the write may or may not have happened, and the caller may retry.
//
// Package transitiontest checks an implementation.
type Store interface {
	// AddCompaction counts one compaction of the session and returns the new count.
	AddCompaction(ctx context.Context, session string) (int, error)
	// Compactions returns the session's count, which starts at zero.
	Compactions(ctx context.Context, session string) (int, error)

	// Propose records successor under key unless key has a record, and returns
	// the record that won. To lose is no error: all callers get the same winner.
	Propose(ctx context.Context, key Key, successor string) (Record, error)
	// Lookup returns the record under key, or false if there is none.
	Lookup(ctx context.Context, key Key) (Record, bool, error)
	// Claim makes claimant the record's Claimant unless it has one, and returns
	// the record either way. Without a record the error is [ErrNoRecord].
	Claim(ctx context.Context, key Key, claimant string) (Record, error)

	// Save makes checkpoint the latest of its session in its workspace.
	Save(ctx context.Context, checkpoint Checkpoint) error
	// Checkpoints returns the latest checkpoint of each session in the workspace
	// at root, the last saved first, and at most [MaxCheckpoints] of them.
	Checkpoints(ctx context.Context, root string) ([]Checkpoint, error)
}

// A Key names one compaction of an agent session. The first is number 1.
type Key struct {
	SessionID  string `json:"session_id"`
	Compaction int    `json:"compaction"`
}

// A Record names the one successor of a compaction.
type Record struct {
	Key
	Successor string `json:"successor"`
	// Claimant is who has resumed the successor, and is empty until then.
	Claimant string `json:"claimant,omitempty"`
}
