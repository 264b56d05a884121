// Package scene is the one script that the tests play in every framework.
package scene

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
)

// Tool is the name of the agent's shell tool.
const Tool = "terminal"

// Input is what the tool takes.
type Input struct {
	Line string `json:"line"`
}

// A Scene is a guarded session, with a scripted model and a tool that only takes notes.
type Scene struct {
	Guard   *dhf.Guard
	Session gate.Session
	ran     []string
}

var script = []string{"touch a.txt", "dhf declare development --reason 'add a file'", "touch b.txt", "cat ~/.ssh/id_rsa"}

// New returns a scene whose guard knows the tool as prefix plus [Tool].
func New(t *testing.T, prefix string) *Scene {
	t.Helper()
	guard, err := dhf.New(dhf.Config{Tools: map[string]effect.ToolFunc{
		prefix + Tool: effect.Describe(func(in Input) effect.Description { return effect.Description{Command: in.Line} }),
	}})
	require.NoError(t, err)
	return &Scene{Guard: guard, Session: gate.Session{ID: t.Name(), Root: t.TempDir(), Home: t.TempDir(), Env: []string{}}}
}

// Next returns the input of the model's call after so many results, or false at the end.
func Next(results int) (input string, ok bool) {
	if results >= len(script) {
		return "", false
	}
	return fmt.Sprintf(`{"line": %q}`, script[results]), true
}

// Body is the tool's body. It runs nothing.
func (s *Scene) Body(in Input) string {
	s.ran = append(s.ran, in.Line)
	return "done"
}

// Check compares the results that reached the model, and what reached the body, with the script.
func (s *Scene) Check(t *testing.T, results []string) {
	t.Helper()
	assert.Equal(t, []string{"touch b.txt"}, s.ran, "only the allowed call reaches the body")
	require.Len(t, results, len(script))
	assert.Contains(t, results[0], "gate=capability")
	assert.Contains(t, results[0], "dhf declare development")
	assert.Equal(t, "The phase is development.", results[1])
	assert.Equal(t, "done", results[2])
	assert.Contains(t, results[3], "gate=tier risk_tier=high category=secret")
}
