package hook

import (
	"context"
	"time"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/state"
)

// check has the guard judge a call. Codex reports a patch in a shell command a
// second time, as a call within that call. The approval that the command spent
// holds for the patch too; every other gate still has its say.
func check(ctx context.Context, guard *dhf.Guard, stateDir string, event *Event) Reply {
	approved := state.NewTable[string](stateDir, "approved-calls", state.SurvivesKill)
	if event.within != "" {
		// If the table fails, a person is merely asked again.
		if session, found, _ := approved.Get(event.within); found && session == event.ID && guard.Preview(ctx, event.Call).Verdict() == dhf.Approval {
			return Reply{}
		}
	}
	outcome := guard.Check(ctx, event.Call)
	if outcome.Allowed && outcome.Request.Approved && event.callID != "" {
		_ = approved.Expire(ctx, time.Now().Add(-time.Hour))
		_, _ = approved.Create(event.callID, event.ID)
	}
	return Reply{Block: !outcome.Allowed, Message: outcome.Message}
}
