package hook

import (
	"cmp"
	"encoding/json"

	"github.com/dhfgate/dhf/gate"
)

// copilot is Copilot CLI.
type copilot struct{}

// A copilotPayload does not name its event: the fields that it has tell.
type copilotPayload struct {
	// A hook that is registered under a PascalCase name gets this form instead.
	payload

	Session string          `json:"sessionId"`
	Agent   string          `json:"agentId"`
	Parent  string          `json:"parentAgentId"`
	Tool    string          `json:"toolName"`
	Input   json.RawMessage `json:"toolArgs"`

	Result     present `json:"toolResult"`
	Error      present `json:"error"`
	HookName   present `json:"hookName"`
	AgentName  present `json:"agentName"`
	Prompt     present `json:"prompt"`
	Reason     present `json:"reason"`
	StopReason present `json:"stopReason"`
	Trigger    present `json:"trigger"`
}

// present is a field whose value does not matter.
type present bool

func (p *present) UnmarshalJSON(value []byte) error {
	*p = string(value) != "null"
	return nil
}

func (copilot) Name() string { return "copilot" }

func (copilot) Decode(data []byte) (Event, error) {
	var p copilotPayload
	malformed := unmarshal(data, &p)
	if p.Event != "" && p.Time != nil {
		event, err := p.event("PreToolUse", "Stop")
		return event, cmp.Or(malformed, err)
	}
	// A subagent has a session of its own, but works for its parent's.
	session := gate.Session{ID: cmp.Or(p.Parent, p.Session), Subagent: p.Agent, Dir: p.Dir}
	if kind := p.kind(); kind != ToolCall {
		return Event{Kind: kind, Call: gate.Call{Session: session}}, malformed
	}
	event, err := toolCall(session, p.Tool, p.Input)
	return event, cmp.Or(malformed, err)
}

func (p *copilotPayload) kind() Kind {
	switch {
	case bool(p.Result || p.Error), bool(p.HookName) && p.Input == nil:
		return Other // after a call, or at the host's own prompt
	case p.Tool != "" || p.Input != nil:
		return ToolCall
	case bool(p.AgentName || p.Prompt):
		return Other
	case bool(p.StopReason):
		return Stop
	case bool(p.Trigger):
		return Compaction
	case p.Source != "":
		return Start
	case bool(p.Reason):
		return Other
	default:
		return Unknown
	}
}

func (copilot) Encode(kind Kind, reply Reply) any {
	switch {
	case kind == ToolCall || kind == Unknown:
		return object{"permissionDecision": "deny", "permissionDecisionReason": reply.Message}
	case kind == Stop && reply.Block:
		return encodeReply(kind, reply)
	case kind == Start && reply.Message != "":
		return object{"additionalContext": reply.Message}
	case reply.Notice != "":
		return object{"type": "progress", "message": reply.Notice} // It shows no systemMessage.
	default:
		return nil
	}
}
