package gate

import (
	"encoding/json"
	"slices"
	"strings"
)

// A Lane says how close to real users the work is. Package lane has the values.
type Lane string

// A Phase is the kind of work in progress. Package phase has the values.
type Phase string

// A Session is one run of an agent, and where it stands now. The guard fills in
// what is left empty. Take none of it from the agent's own words.
type Session struct {
	// ID names the run, and is required for all but previews. Approvals,
	// declarations and receipts belong to it. Subagents share it.
	ID string `json:"id"`
	// Subagent identifies the subagent that acts, and is empty for the main agent.
	Subagent string `json:"subagent,omitempty"`
	// Dir is the agent's working directory. The default is the process's.
	Dir string `json:"dir"`
	// Root is the governed folder. The default is the repository, or else the
	// Dir, of the session's first event.
	Root string `json:"root"`
	// Lane is local_dev by default. A stricter lane that the owner has set for
	// the workspace wins.
	Lane Lane `json:"lane"`
	// Phase overrides the workspace's phase and the agent's declaration.
	// With none of the three, the session is read-only.
	Phase Phase `json:"phase"`
	// Home is the user's home. The default is HOME in Env, or else the process's.
	Home string `json:"-"`
	// Env is the environment of the agent's shell, as "KEY=value". As with
	// os/exec, nil means the process's.
	Env []string `json:"-"`
}

// LookupEnv returns the last value that Env gives to name, and whether it gives one.
func (s *Session) LookupEnv(name string) (string, bool) {
	for _, entry := range slices.Backward(s.Env) {
		if len(entry) > len(name) && entry[len(name)] == '=' && strings.HasPrefix(entry, name) {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

// Getenv returns the value that Env gives to name, or "".
func (s *Session) Getenv(name string) string {
	value, _ := s.LookupEnv(name)
	return value
}

// A Call is a tool call that an agent proposes: a Tool with its Input, or a
// shell Command.
type Call struct {
	Session `json:"session"`
	// Tool is the tool's name, as the model or the host spells it.
	Tool string `json:"tool,omitempty"`
	// Input holds the tool's arguments, as a JSON object.
	Input json.RawMessage `json:"-"`
	// Command is the shell text that the call runs. When it is set, the call is
	// judged by it alone. In a [Request] it is also set for known shell tools.
	Command string `json:"command,omitempty"`
}
