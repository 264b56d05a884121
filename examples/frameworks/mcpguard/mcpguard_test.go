package mcpguard_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/examples/frameworks/internal/scene"
	"github.com/dhfgate/dhf/examples/frameworks/mcpguard"
)

func TestMiddleware(t *testing.T) {
	for side, prefix := range map[string]string{"server": "", "client": "mcp__box__"} {
		t.Run(side, func(t *testing.T) {
			s := scene.New(t, prefix)
			server := mcp.NewServer(&mcp.Implementation{Name: "box"}, nil)
			mcp.AddTool(server, &mcp.Tool{Name: scene.Tool}, func(_ context.Context, _ *mcp.CallToolRequest, in scene.Input) (*mcp.CallToolResult, any, error) {
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s.Body(in)}}}, nil, nil
			})
			client := mcp.NewClient(&mcp.Implementation{Name: "harness"}, nil)
			if middleware := mcpguard.Middleware(s.Guard, s.Session, prefix); side == "server" {
				server.AddReceivingMiddleware(middleware)
			} else {
				client.AddSendingMiddleware(middleware)
			}

			session := connect(t, server, client)
			var results []string
			var failed []bool
			for input, ok := scene.Next(0); ok; input, ok = scene.Next(len(results)) {
				result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: scene.Tool, Arguments: json.RawMessage(input)})
				require.NoError(t, err, "a refusal is no protocol error")
				results, failed = append(results, result.Content[0].(*mcp.TextContent).Text), append(failed, result.IsError)
			}
			s.Check(t, results)
			assert.Equal(t, []bool{true, false, false, true}, failed)
		})
	}
}

func connect(t *testing.T, server *mcp.Server, client *mcp.Client) *mcp.ClientSession {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), far, nil)
	require.NoError(t, err)
	session, err := client.Connect(t.Context(), near, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	return session
}
