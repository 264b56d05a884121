// Package fantasyguard puts a guard in front of the tools of a fantasy agent.
package fantasyguard

import (
	"context"

	"charm.land/fantasy"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
)

// Tool returns tool behind the guard, for fantasy.WithTools.
func Tool(guard *dhf.Guard, session gate.Session, tool fantasy.AgentTool) fantasy.AgentTool {
	return guardedTool{tool, guarded(guard, session, tool.Run)}
}

// ProviderTool returns tool behind the guard, for fantasy.WithProviderDefinedTools.
func ProviderTool(guard *dhf.Guard, session gate.Session, tool fantasy.ExecutableProviderTool) fantasy.ExecutableProviderTool {
	return fantasy.NewExecutableProviderTool(tool.Definition(), guarded(guard, session, tool.Run))
}

type runFunc = func(context.Context, fantasy.ToolCall) (fantasy.ToolResponse, error)

func guarded(guard *dhf.Guard, session gate.Session, run runFunc) runFunc {
	return func(ctx context.Context, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
		out := guard.Intercept(ctx, gate.Call{Session: session, Tool: call.Name, Input: []byte(call.Input)})
		if !out.Allowed {
			// A Go error would end the run.
			return fantasy.ToolResponse{Type: "text", Content: out.Message, IsError: !out.Answered}, nil
		}
		return run(ctx, call)
	}
}

type guardedTool struct {
	fantasy.AgentTool
	run runFunc
}

func (t guardedTool) Run(ctx context.Context, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
	return t.run(ctx, call)
}
