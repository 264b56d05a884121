// Package hook puts a [dhf.Guard] behind the hooks of an agent host.
//
// A host starts a hook process for each event, writes the event to its standard
// input and reads its answer. [Main] is such a process, for Claude Code, Codex,
// Gemini CLI and Copilot CLI. Call it with gates of your own to build a custom
// hook binary, and with a [Host] of your own to serve another host.
//
// A hook is silent when it has no objection. It never allows a call outright,
// which would skip the host's own prompt, and never tells the host to ask,
// which some hosts take for a yes.
package hook

import "github.com/dhfgate/dhf/gate"

// A Host is the wire format of one agent host.
type Host interface {
	// Name is the argument that selects the host, as in "dhf hook codex".
	Name() string
	// Decode reads one payload. With an error it returns as much of the event
	// as it could read, and the event is blocked if it is, or may be, a call.
	Decode(payload []byte) (Event, error)
	// Encode returns the value whose JSON says reply to the host. It is not
	// called for an empty reply. If it returns nil, a block goes out as exit
	// status 2 with the message on standard error, and other replies are dropped.
	Encode(kind Kind, reply Reply) any
}

// An Event is one thing that a host reports.
type Event struct {
	Kind Kind
	// Call holds the session, and the tool if Kind is [ToolCall]. The session's
	// lane, phase, home and environment come from the hook's own environment,
	// whatever a host puts here.
	gate.Call

	// callID is the host's name for the call, and within names the call that it is part of.
	callID, within string
}

// A Kind is what happens in an [Event].
type Kind int

// The kinds of event.
const (
	// Unknown is an event that could not be read. It is blocked, in a form that
	// holds back a call but does not send back an agent that stops.
	Unknown Kind = iota
	// ToolCall is a call that is about to run.
	ToolCall
	// Start is the start of a session, or its resumption.
	Start
	// Compaction is the summarising of the agent's context.
	Compaction
	// Stop is the end of the agent's turn.
	Stop
	// Settings is a change of the host's settings. Decode reports one that
	// would turn the guard off as an error, and the change is blocked.
	Settings
	// Other is an event that does not concern the guard.
	Other
)

// A Reply is what the hook has to say to an event.
type Reply struct {
	// Block holds back the call, the stop or the change of settings.
	Block bool
	// Message is for the agent: the reason for a block, or else a briefing.
	Message string
	// Notice is for the person who runs the agent.
	Notice string
}

func builtInHosts(user gate.Session) []Host {
	return []Host{claudeCode{user}, codex{}, gemini{}, copilot{}}
}
