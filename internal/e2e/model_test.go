package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// object is any JSON object on the wire.
type object = map[string]any

// A turn is one answer of the scripted model: a tool call or, with no tool, the
// text that ends the agent's work.
type turn struct {
	tool      string
	namespace string
	args      any // an object, or the text of a free-form tool
	text      string
	// full makes the model report a context so full that the host compacts it.
	full bool
}

// A step gives the model's next turn. It sees the request, which holds all that
// the agent has been told so far, and runs while the host waits.
type step func(request string) turn

// A dialect writes a turn in the wire format of one provider's API.
type dialect func(w http.ResponseWriter, r *http.Request, id string, t turn)

// A model plays a script to a host, on loopback.
type model struct {
	dialect dialect
	// aside reports whether a request is for a title or a summary, and so not
	// part of the script.
	aside func(request string) bool
	// helper plays to a Codex subagent, which runs beside its parent.
	helper *model

	mu       sync.Mutex
	script   []step
	requests int
	extra    int // requests for a turn after the script had ended
}

func (m *model) serve(t *testing.T) (url string) {
	t.Helper()
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	return server.URL
}

func (m *model) load(script []step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.extra = script, 0
}

// balance returns how many steps were not asked for, and how many too many were.
func (m *model) balance() (left, extra int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.script), m.extra
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost || strings.Contains(strings.ToLower(r.URL.Path), "count") {
		http.NotFound(w, r)
		return
	}
	if r.Header.Get("X-Openai-Subagent") != "" {
		m = m.helper
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests++
	next := turn{text: "<summary>The work so far.</summary>"}
	switch request := string(body); {
	case m.aside(request):
	case len(m.script) == 0:
		m.extra++
	default:
		next, m.script = m.script[0](request), m.script[1:]
	}
	w.Header().Set("Content-Type", "text/event-stream")
	m.dialect(w, r, fmt.Sprint(m.requests), next)
}

// offersNoTools is how most hosts' asides are told from turns.
func offersNoTools(request string) bool {
	var body struct{ Tools []json.RawMessage }
	return json.Unmarshal([]byte(request), &body) != nil || len(body.Tools) == 0
}

// asksLast reports whether the request's last message holds words. A host that
// offers its tools with a request for a summary is known by what it asks for.
func asksLast(request, words string) bool {
	var body struct{ Messages []json.RawMessage }
	return json.Unmarshal([]byte(request), &body) == nil && len(body.Messages) > 0 &&
		strings.Contains(string(body.Messages[len(body.Messages)-1]), words)
}

func (t turn) tokens(full int) int {
	if t.full {
		return full
	}
	return 100
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// stream writes server-sent events, named where they have a type.
func stream(w io.Writer, events ...object) {
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func anthropicMessages(w http.ResponseWriter, _ *http.Request, id string, t turn) {
	block, delta, reason := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": t.text}, "end_turn"
	if t.tool != "" {
		block = object{"type": "tool_use", "id": "toolu_" + id, "name": t.tool, "input": object{}}
		delta, reason = object{"type": "input_json_delta", "partial_json": encode(t.args)}, "tool_use"
	}
	stream(w,
		object{"type": "message_start", "message": object{
			"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{},
			"usage": object{"input_tokens": t.tokens(990_000), "output_tokens": 1},
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": object{"output_tokens": 5}},
		object{"type": "message_stop"})
}

func openAIResponses(w http.ResponseWriter, _ *http.Request, id string, t turn) {
	item := object{"type": "function_call", "call_id": "call_" + id, "name": t.tool, "arguments": encode(t.args)}
	if t.namespace != "" {
		item["namespace"] = t.namespace
	}
	if input, freeForm := t.args.(string); freeForm {
		item = object{"type": "custom_tool_call", "call_id": "call_" + id, "name": t.tool, "input": input}
	} else if t.tool == "" {
		item = object{"type": "message", "role": "assistant", "id": "msg_" + id, "content": []any{object{"type": "output_text", "text": t.text}}}
	}
	tokens := t.tokens(90_000)
	stream(w,
		object{"type": "response.created", "response": object{"id": "resp_" + id}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{
			"id": "resp_" + id, "usage": object{"input_tokens": tokens, "output_tokens": 5, "total_tokens": tokens + 5},
		}})
}

func openAIChat(w http.ResponseWriter, _ *http.Request, id string, t turn) {
	delta, reason := object{"role": "assistant", "content": t.text}, "stop"
	if t.tool != "" {
		call := object{"index": 0, "id": "call_" + id, "type": "function", "function": object{"name": t.tool, "arguments": encode(t.args)}}
		delta, reason = object{"role": "assistant", "tool_calls": []any{call}}, "tool_calls"
	}
	chunk := func(choice object) object {
		return object{"id": "chat_" + id, "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": []any{choice}}
	}
	last, tokens := chunk(object{"index": 0, "delta": object{}, "finish_reason": reason}), t.tokens(120_000)
	last["usage"] = object{"prompt_tokens": tokens, "completion_tokens": 5, "total_tokens": tokens + 5}
	stream(w, chunk(object{"index": 0, "delta": delta}), last)
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func geminiContent(w http.ResponseWriter, r *http.Request, _ string, t turn) {
	part := object{"text": t.text}
	if t.tool != "" {
		part = object{"functionCall": object{"name": t.tool, "args": t.args}}
	}
	answer := object{
		"candidates":    []any{object{"content": object{"role": "model", "parts": []any{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 100, "candidatesTokenCount": 5, "totalTokenCount": 105},
	}
	if strings.Contains(r.URL.Path, "stream") {
		stream(w, answer)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(answer))
}
