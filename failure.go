package dhf

import (
	"context"
	"errors"
	"strings"

	"github.com/dhfgate/dhf/gate"
)

// A step is a part of the guard's own work. When it fails, its name stands
// where a gate's would. In the remedy, {dhf} is the command.
type step struct{ name, problem, remedy string }

const mend = "Tell the person you work for; `{dhf} doctor` names the fix. Calls pass again once it is mended."

var (
	inputStep    = step{"input", "The call could not be judged", "Send the call again. If it fails the same way, tell the person you work for to run `{dhf} doctor`."}
	stateStep    = step{"state", "The session could not be worked out", mend}
	policyStep   = step{"policy", "The policy is broken", "Tell the person you work for; `{dhf} policy check` shows what to mend. Calls pass again once it is mended."}
	effectStep   = step{"effect", "The call could not be analysed", "Correct the call, or split it into simpler ones."}
	approvalStep = step{"approval", "Approval could not be settled", mend}
	evidenceStep = step{"evidence", "The decision could not be recorded", mend}
)

func (s step) refusal(err error, cli string) gate.Answer {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		s.remedy = "Send the call again, or split it into smaller ones."
	}
	reason := s.problem + ": " + err.Error()
	if !strings.HasSuffix(reason, "?") {
		reason = strings.TrimSuffix(reason, ".") + "."
	}
	return gate.Answer{Gate: s.name, Decision: gate.Block(reason, strings.ReplaceAll(s.remedy, "{dhf}", cli)), Err: err}
}
