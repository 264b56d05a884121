package dhf

import (
	"context"
	"errors"
	"strings"

	"github.com/dhfgate/dhf/gate"
)

// A step is a part of the guard's own work. When it fails, its name stands
// where a gate's would. Its command is the one of dhf that shows the way out.
type step struct{ name, problem, remedy, command string }

const mend = "Tell the person you work for. Calls pass again once it is mended."

var (
	inputStep    = step{"input", "The call could not be judged", "Send the call again. If it fails the same way, tell the person you work for.", "doctor"}
	stateStep    = step{"state", "The session could not be worked out", mend, "doctor"}
	policyStep   = step{"policy", "The policy is broken", mend, "policy check"}
	effectStep   = step{"effect", "The call could not be analysed", "Correct the call, or split it into simpler ones.", ""}
	approvalStep = step{"approval", "Approval could not be settled", mend, "doctor"}
	evidenceStep = step{"evidence", "The decision could not be recorded", mend, "doctor"}
)

func (s step) refusal(err error, req *gate.Request) gate.Answer {
	switch {
	case errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled):
		s.remedy = "Send the call again, or split it into smaller ones."
	case req.HasCLI && s.command != "":
		s.remedy += " `" + req.CLI + " " + s.command + "` names the fix."
	}
	reason := s.problem + ": " + err.Error()
	if !strings.HasSuffix(reason, "?") {
		reason = strings.TrimSuffix(reason, ".") + "."
	}
	return gate.Answer{Gate: s.name, Decision: gate.Block(reason, s.remedy), Err: err}
}
