package hook

import (
	"context"
	"slices"
	"time"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/lane"
)

// check has the guard judge a call. Codex reports a patch in a shell command a
// second time, as a call within that call. The approval that the command spent
// holds for the patch too; every other gate still has its say.
func check(ctx context.Context, guard *dhf.Guard, stateDir string, event *Event) Reply {
	approved := state.NewTable[string](stateDir, "approved-calls", state.SurvivesKill)
	if event.within != "" {
		// If the table fails, a person is merely asked again.
		if session, found, _ := approved.Get(event.within); found && session == event.ID && onlyWaits(guard.Preview(ctx, event.Call)) {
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

// onlyWaits reports whether an approval is all that a call lacks.
func onlyWaits(outcome dhf.Outcome) bool {
	return !outcome.Allowed && outcome.Err == nil &&
		!slices.ContainsFunc(outcome.Answers.Refusals(), func(a gate.Answer) bool { return a.Gate != lane.Name })
}
