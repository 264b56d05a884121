package fantasyguard_test

import (
	"context"
	"encoding/json"
	"strconv"
	"testing"

	"charm.land/fantasy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/examples/frameworks/fantasyguard"
	"github.com/dhfgate/dhf/examples/frameworks/internal/scene"
)

func TestTool(t *testing.T) {
	s := scene.New(t, "")
	tool := fantasy.NewAgentTool(scene.Tool, "A shell.", func(_ context.Context, in scene.Input, _ fantasy.ToolCall) (fantasy.ToolResponse, error) {
		return fantasy.NewTextResponse(s.Body(in)), nil
	})
	play(t, s, fantasy.WithTools(fantasyguard.Tool(s.Guard, s.Session, tool)))
}

func TestProviderTool(t *testing.T) {
	s := scene.New(t, "")
	definition := fantasy.ProviderDefinedTool{ID: "script." + scene.Tool, Name: scene.Tool}
	tool := fantasy.NewExecutableProviderTool(definition, func(_ context.Context, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
		var in scene.Input
		err := json.Unmarshal([]byte(call.Input), &in)
		return fantasy.NewTextResponse(s.Body(in)), err
	})
	play(t, s, fantasy.WithProviderDefinedTools(fantasyguard.ProviderTool(s.Guard, s.Session, tool)))
}

func play(t *testing.T, s *scene.Scene, tools fantasy.AgentOption) {
	t.Helper()
	model := new(scripted)
	_, err := fantasy.NewAgent(model, tools).Generate(t.Context(), fantasy.AgentCall{Prompt: "Add a file."})
	require.NoError(t, err)
	s.Check(t, model.results)
	assert.Equal(t, []int{0, 3}, model.failed)
}

// scripted is a model that notes the tool results in its prompt, and which are errors.
type scripted struct {
	fantasy.LanguageModel
	results []string
	failed  []int
}

func (*scripted) Provider() string { return "script" }
func (*scripted) Model() string    { return "script" }

func (m *scripted) Generate(_ context.Context, call fantasy.Call) (*fantasy.Response, error) {
	for _, part := range call.Prompt[len(call.Prompt)-1].Content {
		result, _ := part.(fantasy.ToolResultPart)
		switch output := result.Output.(type) {
		case fantasy.ToolResultOutputContentText:
			m.results = append(m.results, output.Text)
		case fantasy.ToolResultOutputContentError:
			m.failed = append(m.failed, len(m.results))
			m.results = append(m.results, output.Error.Error())
		}
	}
	input, ok := scene.Next(len(m.results))
	if !ok {
		return &fantasy.Response{FinishReason: fantasy.FinishReasonStop}, nil
	}
	next := fantasy.ToolCallContent{ToolCallID: strconv.Itoa(len(m.results)), ToolName: scene.Tool, Input: input}
	return &fantasy.Response{Content: fantasy.ResponseContent{next}, FinishReason: fantasy.FinishReasonToolCalls}, nil
}
