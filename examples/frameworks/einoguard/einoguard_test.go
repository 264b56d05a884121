package einoguard_test

import (
	"context"
	"strconv"
	"testing"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/examples/frameworks/einoguard"
	"github.com/dhfgate/dhf/examples/frameworks/internal/scene"
)

func TestMiddleware(t *testing.T) {
	for _, kind := range []string{"invokable", "streamable", "enhanced invokable", "enhanced streamable"} {
		for _, mode := range []string{"generate", "stream"} {
			t.Run(kind+"/"+mode, func(t *testing.T) {
				s, chat := scene.New(t, ""), new(scripted)
				agent, err := react.NewAgent(t.Context(), &react.AgentConfig{ToolCallingModel: chat, ToolsConfig: compose.ToolsNodeConfig{
					Tools:               []tool.BaseTool{newTool(kind, s)},
					ToolCallMiddlewares: []compose.ToolMiddleware{einoguard.Middleware(s.Guard, s.Session)},
				}})
				require.NoError(t, err)

				prompt := []*schema.Message{schema.UserMessage("Add a file.")}
				if mode == "generate" {
					_, err = agent.Generate(t.Context(), prompt)
				} else {
					_, err = agent.Stream(t.Context(), prompt)
				}
				require.NoError(t, err)
				s.Check(t, chat.results)
			})
		}
	}
}

func newTool(kind string, s *scene.Scene) tool.BaseTool {
	info := &schema.ToolInfo{Name: scene.Tool}
	enhanced := func(in scene.Input) *schema.ToolResult {
		return &schema.ToolResult{Parts: []schema.ToolOutputPart{{Type: schema.ToolPartTypeText, Text: s.Body(in)}}}
	}
	switch kind {
	case "invokable":
		return utils.NewTool(info, func(_ context.Context, in scene.Input) (string, error) { return s.Body(in), nil })
	case "streamable":
		return utils.NewStreamTool(info, func(_ context.Context, in scene.Input) (*schema.StreamReader[string], error) {
			return schema.StreamReaderFromArray([]string{s.Body(in)}), nil
		})
	case "enhanced invokable":
		return utils.NewEnhancedTool(info, func(_ context.Context, in scene.Input) (*schema.ToolResult, error) { return enhanced(in), nil })
	}
	return utils.NewEnhancedStreamTool(info, func(_ context.Context, in scene.Input) (*schema.StreamReader[*schema.ToolResult], error) {
		return schema.StreamReaderFromArray([]*schema.ToolResult{enhanced(in)}), nil
	})
}

// scripted is a model that notes the tool results in its prompt.
type scripted struct{ results []string }

func (m *scripted) Generate(_ context.Context, prompt []*schema.Message, _ ...model.Option) (*schema.Message, error) {
	if last := prompt[len(prompt)-1]; last.Role == schema.Tool {
		text := last.Content
		for _, part := range last.UserInputMultiContent {
			text += part.Text
		}
		m.results = append(m.results, text)
	}
	input, ok := scene.Next(len(m.results))
	if !ok {
		return schema.AssistantMessage("Done.", nil), nil
	}
	next := schema.ToolCall{ID: strconv.Itoa(len(m.results)), Function: schema.FunctionCall{Name: scene.Tool, Arguments: input}}
	return schema.AssistantMessage("", []schema.ToolCall{next}), nil
}

func (m *scripted) Stream(ctx context.Context, prompt []*schema.Message, _ ...model.Option) (*schema.StreamReader[*schema.Message], error) {
	message, err := m.Generate(ctx, prompt)
	return schema.StreamReaderFromArray([]*schema.Message{message}), err
}

func (m *scripted) WithTools([]*schema.ToolInfo) (model.ToolCallingChatModel, error) { return m, nil }
