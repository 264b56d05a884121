package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/dhfgate/dhf/gate"
)

// object is a JSON object that goes to a host.
type object = map[string]any

// payload is the form that Claude Code's hooks have, and that other hosts took over.
type payload struct {
	Event   string          `json:"hook_event_name"`
	Session string          `json:"session_id"`
	Agent   string          `json:"agent_id"`
	Parent  string          `json:"parent_agent_id"`
	Dir     string          `json:"cwd"`
	Tool    string          `json:"tool_name"`
	Input   json.RawMessage `json:"tool_input"`
	Source  string          `json:"source"`
	File    string          `json:"file_path"`
	Time    json.RawMessage `json:"timestamp"`

	Call       string `json:"tool_use_id"`
	ParentCall string `json:"parent_tool_use_id"`
}

// decode reads data into p, and returns its [payload.event].
func (p *payload) decode(data []byte, call, stop string) (Event, error) {
	malformed := unmarshal(data, p)
	event, err := p.event(call, stop)
	return event, cmp.Or(malformed, err)
}

// event returns the payload as an event, given the host's names for a call and a stop.
func (p *payload) event(call, stop string) (Event, error) {
	// A subagent that has a session of its own still works for its parent's.
	session := gate.Session{ID: cmp.Or(p.Parent, p.Session), Subagent: p.Agent, Dir: p.Dir}
	kind := Other
	switch {
	case p.Event == call, p.Event == "" && p.Tool != "":
		return toolCall(session, p.Tool, p.Input)
	case p.Event == "":
		kind = Unknown
	case p.Event == stop:
		kind = Stop
	case p.Event == "SessionStart" && p.Source == "compact":
		kind = Compaction
	case p.Event == "SessionStart":
		kind = Start
	case p.Event == "PreToolUse", p.Event == "BeforeTool":
		kind = Unknown // another host's call, which silence would let run
	}
	return Event{Kind: kind, Call: gate.Call{Session: session}}, nil
}

func toolCall(session gate.Session, tool string, input json.RawMessage) (Event, error) {
	event := Event{Kind: ToolCall, Call: gate.Call{Session: session, Tool: tool}}
	if tool == "" {
		return event, errors.New("the host's payload names no tool")
	}
	var err error
	event.Input, err = arguments(input)
	return event, err
}

// arguments returns a tool's input as an object. A host may also send that
// object as a string, or the bare text of a free-form tool such as a patch.
func arguments(input json.RawMessage) (json.RawMessage, error) {
	var text string
	switch {
	case len(input) == 0 || string(input) == "null":
		return json.RawMessage("{}"), nil
	case input[0] == '{':
		return input, nil
	case json.Unmarshal(input, &text) != nil:
		return nil, errors.New("the tool's input is not a JSON object")
	}
	if inner := bytes.TrimSpace([]byte(text)); bytes.HasPrefix(inner, []byte("{")) && json.Valid(inner) {
		return inner, nil
	}
	return fmt.Appendf(nil, `{"command":%s}`, input), nil
}

// unmarshal reads a payload into the struct v. After an error, v holds the
// members that came before the fault: enough to tell a stop from a call.
func unmarshal(data []byte, v any) error {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	err := json.Unmarshal(data, v)
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s in the host's payload cannot be a JSON %s", cmp.Or(wrong.Field, "the event"), wrong.Value)
	}
	_ = json.Unmarshal(wholeMembers(data), v) // The first fault is the one to report.
	return fmt.Errorf("the host's payload is not valid JSON: %w", err)
}

// wholeMembers returns a broken JSON object, closed after its last whole member.
func wholeMembers(data []byte) []byte {
	const searched = 1 << 20 // Hosts name the event and the session first.
	decoder := json.NewDecoder(bytes.NewReader(data[:min(len(data), searched)]))
	_, err := decoder.Token()
	end := decoder.InputOffset()
	for err == nil && decoder.More() {
		if _, err = decoder.Token(); err == nil {
			if err = decoder.Decode(new(json.RawMessage)); err == nil {
				end = decoder.InputOffset()
			}
		}
	}
	return append(data[:end:end], '}')
}

// encodeReply is the form of answer that Claude Code and Codex obey. Codex
// ignores an answer that has a single key too many.
func encodeReply(kind Kind, reply Reply) any {
	answer := object{}
	switch {
	case kind == ToolCall || kind == Unknown:
		answer["hookSpecificOutput"] = object{
			"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reply.Message,
		}
	case kind == Settings:
		return nil
	case reply.Block:
		answer["decision"], answer["reason"] = "block", reply.Message
	case reply.Message != "" && kind != Stop:
		answer["hookSpecificOutput"] = object{"hookEventName": "SessionStart", "additionalContext": reply.Message}
	}
	if reply.Notice != "" {
		answer["systemMessage"] = reply.Notice
	}
	return answer
}
