package evidence

import (
	"time"

	"github.com/dhfgate/dhf/gate"
)

// SchemaVersion is the version of the records that this package writes.
const SchemaVersion = 1

// An Event is a kind of record.
type Event string

// The events.
const (
	GuardrailDecision  Event = "guardrail_decision"  // a call was allowed or blocked
	Approval           Event = "approval"            // a person granted or denied a request
	Declaration        Event = "declaration"         // an agent declared its phase or plan
	Setting            Event = "setting"             // the owner set or cleared a phase or lane
	VerificationResult Event = "verification_result" // a check ran
	SentBack           Event = "sent_back"           // a stop or a handoff was refused
	UnverifiedStop     Event = "unverified_stop"     // an agent stopped without a passing check
	Compaction         Event = "compaction"          // an agent's context was compacted
	Handoff            Event = "handoff"             // a checkpoint was written
	Resume             Event = "resume"              // a successor was claimed
	LogSeal            Event = "log_seal"            // the store closed off a torn line
	LogPrune           Event = "log_prune"           // a person deleted the oldest records
)

// Events returns every event.
func Events() []Event {
	return []Event{
		GuardrailDecision, Approval, Declaration, Setting, VerificationResult,
		SentBack, UnverifiedStop, Compaction, Handoff, Resume, LogSeal, LogPrune,
	}
}

// A Decision is the outcome that a record holds.
type Decision string

// The decisions.
const (
	Allow   Decision = "allow"   // of a call or a stop
	Block   Decision = "block"   // of a call or a stop
	Granted Decision = "granted" // of an approval
	Denied  Decision = "denied"  // of an approval
)

// A Record is one entry of the log. [Append] fills in SchemaVersion, ID, an
// empty Timestamp and Truncated; the store fills in Seq, PrevHash and Hash.
// [Schema] says which of the rest each event needs.
type Record struct {
	SchemaVersion int `json:"schema_version"`
	// Seq is the record's place in its store, counted from 1.
	Seq       int64     `json:"seq"`
	ID        string    `json:"id"`
	Timestamp time.Time `json:"timestamp"`
	Event     Event     `json:"event_type"`

	SessionID string     `json:"session_id"`
	Subagent  string     `json:"subagent,omitempty"`
	Cwd       string     `json:"cwd"`
	Root      string     `json:"root,omitempty"`
	Lane      gate.Lane  `json:"lane"`
	Phase     gate.Phase `json:"phase"`

	Decision Decision `json:"decision,omitempty"`
	// Gate names the gate whose refusal decided.
	Gate     string    `json:"gate,omitempty"`
	RiskTier gate.Tier `json:"risk_tier,omitempty"`
	// Rule is the id of the policy's rule behind that refusal, if one is.
	Rule     string `json:"rule,omitempty"`
	Reason   string `json:"reason,omitempty"`
	ToolName string `json:"tool_name,omitempty"`
	// Command is the shell text of a call or a check, without heredoc bodies.
	Command      string        `json:"command,omitempty"`
	Effects      []gate.Effect `json:"effects,omitempty"`
	Shadow       []Finding     `json:"shadow,omitempty"`
	PolicyDigest string        `json:"policy_digest,omitempty"`
	// ApprovalID names the request that was opened, answered or spent.
	ApprovalID string `json:"approval_id,omitempty"`
	// Expires is when an approval, a declaration or a setting ends.
	Expires time.Time `json:"expires,omitzero"`
	// Plan holds the globs of a frozen plan.
	Plan []string `json:"plan,omitempty"`

	// ExitCode and Output are a check's exit code and key output.
	ExitCode *int   `json:"exit_code,omitempty"`
	Output   string `json:"output,omitempty"`
	// ContentDigest identifies the content of the worktree.
	ContentDigest string `json:"content_digest,omitempty"`
	// Compactions counts the compactions of the agent session so far.
	Compactions  int      `json:"compactions,omitempty"`
	Checkpoint   string   `json:"checkpoint,omitempty"`
	Successor    string   `json:"successor,omitempty"`
	Commit       string   `json:"commit,omitempty"`
	ChangedFiles []string `json:"changed_files,omitempty"`
	Blockers     []string `json:"blockers,omitempty"`
	NextTask     string   `json:"next_task,omitempty"`

	// SealedDigest is the SHA-256 of the torn bytes before a [LogSeal].
	SealedDigest string `json:"sealed_digest,omitempty"`
	// LostSeq is the Seq of the record that those bytes are left of, if it had
	// been written whole.
	LostSeq int64 `json:"lost_seq,omitempty"`
	// PrunedThrough is the Seq of the last record that a [LogPrune] deleted.
	PrunedThrough int64 `json:"pruned_through,omitempty"`

	// Truncated marks a record that was cut to fit [MaxRecordSize].
	Truncated bool `json:"truncated,omitempty"`
	// PrevHash is the Hash of the record before, or zeros for the first.
	PrevHash string `json:"prev_hash"`
	// Hash is the SHA-256 of the record's line up to this field, in hexadecimal.
	Hash string `json:"hash,omitempty"`

	env []string // of the session, until Append has redacted with it
}

// A Finding is a refusal that a shadow gate would have made.
type Finding struct {
	Gate   string `json:"gate"`
	Reason string `json:"reason"`
}

// Findings returns what the shadow gates among answers would have refused.
func Findings(answers gate.Answers) (findings []Finding) {
	for _, answer := range answers.Findings() {
		findings = append(findings, Finding{Gate: answer.Gate, Reason: answer.Reason})
	}
	return findings
}

// NewRecord returns a record of an event in a session. [Append] also redacts from
// it the credentials in the session's environment.
func NewRecord(event Event, s *gate.Session) Record {
	return Record{
		Event: event, SessionID: s.ID, Subagent: s.Subagent,
		Cwd: s.Dir, Root: s.Root, Lane: s.Lane, Phase: s.Phase, env: s.Env,
	}
}
