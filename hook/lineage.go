package hook

import (
	"context"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/state"
)

// lineageRetention is far longer than any subagent lives.
const lineageRetention = 7 * 24 * time.Hour

// topSession returns the session that a subagent's call belongs to. Copilot CLI
// names only the agent one level up, which may be a subagent too, so the session
// of each subagent that starts another is kept in stateDir.
func topSession(ctx context.Context, stateDir string, call *gate.Call) (string, error) {
	sessions := state.NewTable[string](stateDir, "subagents", state.SurvivesKill)
	top, nested, err := sessions.Get(call.ID)
	if !nested {
		top = call.ID
	}
	if err != nil || call.Tool != "task" && call.Tool != "Agent" {
		return top, err
	}
	_ = sessions.Expire(ctx, time.Now().Add(-lineageRetention)) // What it leaves does no harm.
	return sessions.Create(call.Subagent, top)
}
