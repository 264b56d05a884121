package gate

import (
	"slices"
	"time"
)

// A Stop holds the facts about an agent that ends its turn or asks for a handoff.
type Stop struct {
	// Handoff means that a checkpoint was asked for, rather than just a stop.
	Handoff bool `json:"handoff,omitempty"`
	// Worktrees lists those that the session may have changed, or has checked.
	// It is empty for a session that only looked.
	Worktrees []Worktree `json:"worktrees,omitempty"`
	// Checks holds the shell commands that the policy verifies work with.
	Checks []string `json:"checks,omitempty"`

	// Compactions counts how often the session's context was compacted. It and
	// the fields below are set only if there are Worktrees.
	Compactions int `json:"compactions,omitempty"`
	// Successor is the one successor of the latest compaction: the recorded one,
	// or else the one that this handoff would record.
	Successor string `json:"successor,omitempty"`
	// TakenBy is the other agent session that has claimed Successor, if one has.
	TakenBy string `json:"taken_by,omitempty"`
	// Repeat means that the session's latest checkpoint already says the same.
	Repeat bool `json:"repeat,omitempty"`
}

// A Worktree is a folder whose content is verified as a whole: the root, or
// another git worktree that the session worked in.
type Worktree struct {
	Dir string `json:"dir"`
	// Digest identifies the present content.
	Digest string `json:"digest"`
	// Changed lists the files, relative to Dir, that the session's own calls
	// have changed since it last stopped.
	Changed []string `json:"changed,omitempty"`
	// Unverified means that the worktree holds work that no check has passed,
	// apart from Changed: an earlier stop left it so.
	Unverified bool `json:"unverified,omitempty"`
	// GivenUp means that the session has already left this very content unverified.
	GivenUp bool `json:"given_up,omitempty"`
	// Receipt is the session's latest for the worktree, or nil.
	Receipt *Receipt `json:"receipt,omitempty"`
}

// Verified reports whether the present content has passed all of checks, or
// some check if none is given.
func (w *Worktree) Verified(checks []string) bool {
	r := w.Receipt
	return r != nil && r.ExitCode == 0 && r.Digest == w.Digest && !r.Disturbed &&
		!slices.ContainsFunc(checks, func(check string) bool { return !slices.Contains(r.Commands, check) })
}

// A Receipt is the result of one verification.
type Receipt struct {
	// Commands holds the checks that ran, as shell text. Only the last can have failed.
	Commands []string `json:"commands"`
	ExitCode int      `json:"exit_code"`
	// Output holds the key lines that the last command printed, without credentials.
	Output string `json:"output,omitempty"`
	// Dir is the worktree, and Digest identifies the content that the checks left.
	Dir    string `json:"dir"`
	Digest string `json:"digest"`
	// From is the folder in which the agent named the last command, if that is not Dir.
	From string `json:"from,omitempty"`
	// Touched lists files, relative to Dir, that changed while the checks ran.
	Touched []string `json:"touched,omitempty"`
	// Disturbed means that not all of Touched can be put down to the checks' own
	// output, so that they may not have seen the content that they left behind.
	Disturbed bool      `json:"disturbed,omitempty"`
	Started   time.Time `json:"started"`
	Finished  time.Time `json:"finished"`
}
