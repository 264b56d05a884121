package hook

import (
	"context"
	"path/filepath"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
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

// workspaceSession names the session of a host that does not. Its runs can be
// told apart only by their workspace.
func workspaceSession(dir string) string {
	dir, _ = filepath.Abs(dir) // The guard meets the same error, and reports it.
	if repo, ok := git.Find(dir); ok {
		dir = repo.Root
	}
	return "unnamed in " + dir
}
