// Package einoguard puts a guard in front of the tools of an Eino tools node.
package einoguard

import (
	"context"

	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
)

// Middleware is for ToolsNodeConfig.ToolCallMiddlewares. It sets all four kinds
// of endpoint, because a tool of a kind that is left out runs unchecked.
func Middleware(guard *dhf.Guard, session gate.Session) compose.ToolMiddleware {
	return compose.ToolMiddleware{
		Invokable: guarded[compose.InvokableToolEndpoint](guard, session, func(text string) *compose.ToolOutput {
			return &compose.ToolOutput{Result: text}
		}),
		Streamable: guarded[compose.StreamableToolEndpoint](guard, session, func(text string) *compose.StreamToolOutput {
			return &compose.StreamToolOutput{Result: schema.StreamReaderFromArray([]string{text})}
		}),
		EnhancedInvokable: guarded[compose.EnhancedInvokableToolEndpoint](guard, session, func(text string) *compose.EnhancedInvokableToolOutput {
			return &compose.EnhancedInvokableToolOutput{Result: result(text)}
		}),
		EnhancedStreamable: guarded[compose.EnhancedStreamableToolEndpoint](guard, session, func(text string) *compose.EnhancedStreamableToolOutput {
			return &compose.EnhancedStreamableToolOutput{Result: schema.StreamReaderFromArray([]*schema.ToolResult{result(text)})}
		}),
	}
}

func guarded[E ~func(context.Context, *compose.ToolInput) (O, error), O any](guard *dhf.Guard, session gate.Session, output func(string) O) func(E) E {
	return func(next E) E {
		return func(ctx context.Context, in *compose.ToolInput) (O, error) {
			if out := guard.Intercept(ctx, gate.Call{Session: session, Tool: in.Name, Input: []byte(in.Arguments)}); !out.Allowed {
				return output(out.Message), nil // A Go error would end the run.
			}
			return next(ctx, in)
		}
	}
}

func result(text string) *schema.ToolResult {
	return &schema.ToolResult{Parts: []schema.ToolOutputPart{{Type: schema.ToolPartTypeText, Text: text}}}
}
