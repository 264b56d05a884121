package hook

import (
	"cmp"
	"encoding/json"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/install"
)

// claudeCode is Claude Code, and Copilot CLI when it runs the hooks in a
// project's Claude Code settings.
type claudeCode struct {
	user gate.Session
}

func (claudeCode) Name() string { return "claude-code" }

func (c claudeCode) Decode(data []byte) (Event, error) {
	var p payload
	event, err := p.decode(data, "PreToolUse", "Stop")
	switch {
	case err != nil:
	case p.Event == "ConfigChange":
		event.Kind, event.Tool = Settings, p.Event
		event.Input, _ = json.Marshal(object{"file_path": p.File}) // A string always encodes.
		err = install.CheckClaudeChange(c.site("CLAUDE_PROJECT_DIR", p.Dir), p.File)
	case p.Time != nil && c.user.Getenv("COPILOT_CLI") != "":
		// Only Copilot stamps its payloads. If its own hook gets this event too,
		// a second look would find the call's approval already spent.
		if install.GuardsCopilot(c.site("COPILOT_PROJECT_DIR", p.Dir)) {
			event.Kind = Other
		}
	}
	return event, err
}

func (c claudeCode) site(projectVariable, dir string) install.Site {
	dir = cmp.Or(c.user.Getenv(projectVariable), dir)
	return install.Site{Home: c.user.Home, Project: dir, Dir: dir, Getenv: c.user.Getenv}
}

func (claudeCode) Encode(kind Kind, reply Reply) any { return encodeReply(kind, reply) }
