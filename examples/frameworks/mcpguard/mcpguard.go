// Package mcpguard puts a guard in front of the tools of the official MCP Go SDK.
package mcpguard

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
)

// Middleware is for Server.AddReceivingMiddleware and Client.AddSendingMiddleware.
// The guard knows each tool as prefix plus its name. Give a client a prefix such
// as "mcp__files__", so that no server can name its tools after trusted ones.
func Middleware(guard *dhf.Guard, session gate.Session, prefix string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			call := gate.Call{Session: session}
			switch params := req.GetParams().(type) {
			case *mcp.CallToolParamsRaw: // as a server receives them
				call.Tool, call.Input = prefix+params.Name, params.Arguments
			case *mcp.CallToolParams: // as a client sends them
				input, err := json.Marshal(params.Arguments)
				if err != nil {
					return nil, err
				}
				call.Tool, call.Input = prefix+params.Name, input
			default:
				return next(ctx, method, req)
			}
			if out := guard.Intercept(ctx, call); !out.Allowed {
				return &mcp.CallToolResult{IsError: !out.Answered, Content: []mcp.Content{&mcp.TextContent{Text: out.Message}}}, nil
			}
			return next(ctx, method, req)
		}
	}
}
