package transition

import (
	"time"

	"github.com/dhfgate/dhf/gate"
)

// A Checkpoint is where verified work stands, for whoever goes on with it.
type Checkpoint struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Key holds the session, which is empty for a person, and its compactions so far.
	Key
	// Successor is set if the session was compacted.
	Successor string `json:"successor,omitempty"`

	Root  string     `json:"root"`
	Lane  gate.Lane  `json:"lane"`
	Phase gate.Phase `json:"phase"`
	// Work has one entry for each worktree that the session changed or checked.
	Work []Work `json:"work"`

	Blockers []string `json:"blockers,omitempty"`
	// NextTask is the next safe task, if the session has named one.
	NextTask string `json:"next_task,omitempty"`
}

// Work is the state of one worktree at a checkpoint.
type Work struct {
	Dir string `json:"dir"`
	// Commit is what HEAD pointed to. It is empty if there was none.
	Commit string `json:"commit,omitempty"`
	// Digest identifies the content.
	Digest string `json:"digest"`
	// Changed lists the first hundred files that the session changed, relative to Dir.
	Changed []string `json:"changed,omitempty"`
	// Receipt is the passing receipt for this content. It is nil if none was
	// needed, as for a session that changed nothing.
	Receipt *gate.Receipt `json:"receipt,omitempty"`
}

// An UnverifiedStop is what stands in a checkpoint's place when an agent stops
// without a pass. It lasts until a check passes in its worktree.
type UnverifiedStop struct {
	SessionID string    `json:"session_id"`
	Time      time.Time `json:"time"`
	Reason    string    `json:"reason"`
	// Dir is the worktree, and Digest identifies its content if that could be read.
	Dir    string `json:"dir"`
	Digest string `json:"digest,omitempty"`
}
