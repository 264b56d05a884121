package hook

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
)

// FuzzDecode checks that no host takes broken JSON for an event, and that a
// call always comes with a tool and an object.
func FuzzDecode(f *testing.F) {
	f.Add(`{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"Bash","tool_input":{"command":"ls"}}`)
	f.Add(`{"hook_event_name":"AfterAgent","prompt":"cut`)
	f.Add(`{"sessionId":"s","toolName":"bash","toolArgs":" {\"command\":\"ls\"}"}`)
	f.Add(`{"toolName":"apply_patch","toolArgs":"text","error":null}`)
	f.Add("\uFEFF[1,")
	f.Fuzz(func(t *testing.T, payload string) {
		for _, host := range builtInHosts(gate.Session{Home: "/nonexistent"}) {
			event, err := host.Decode([]byte(payload))
			if err != nil {
				continue
			}
			require.True(t, json.Valid([]byte(strings.TrimPrefix(payload, "\uFEFF"))))
			if event.Kind == ToolCall {
				require.NotEmpty(t, event.Tool)
				require.NoError(t, json.Unmarshal(event.Input, new(map[string]json.RawMessage)))
			}
		}
	})
}
