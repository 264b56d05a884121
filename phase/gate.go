package phase

import (
	"context"
	"fmt"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/shellword"
)

// The names of this package's gates in the default chain.
const (
	Name           = "phase"
	CapabilityName = "capability"
)

// Gate returns the gate that decides how the phase may be chosen. It refuses a
// declaration that an agent may not make, and otherwise says who set the phase.
func Gate() gate.Gate { return gate.Func(checkPhase) }

func checkPhase(_ context.Context, req *gate.Request) (gate.Decision, error) {
	if req.Declaration != nil {
		if _, err := Declare(time.Time{}, *req.Declaration); err != nil {
			remedy := declareRemedy(req, Development)
			if !declarable(normal(string(req.Declaration.Phase))) {
				remedy = ownerRemedy(req, Ship)
			}
			return gate.Block(fmt.Sprintf("The declaration is refused: %v.", err), remedy), nil
		}
	}
	return gate.Decision{Allow: true, Reason: origin(req)}, nil
}

// origin says where the phase comes from.
func origin(req *gate.Request) string {
	switch {
	case req.Phase == "":
		return "No phase is set, so the session is read-only."
	case !known(req.Phase):
		_, err := Parse(string(req.Phase))
		return fmt.Sprintf("The session is read-only, because %v", err)
	case req.PhaseSource == gate.FromAgent:
		return "The agent declared the phase."
	case req.PhaseSource == gate.FromOwner:
		return "The owner set the phase."
	}
	return "The harness set the phase."
}

func declareRemedy(req *gate.Request, p gate.Phase) string {
	return fmt.Sprintf("If that is the work you were asked to do, declare it first: %s declare %s --reason 'what you are doing'", req.CLI, p)
}

func ownerRemedy(req *gate.Request, p gate.Phase) string {
	switch {
	case !req.HasCLI:
		return fmt.Sprintf("Ask the person you work for to move this work to the %s phase.", p)
	case req.PhaseSource == gate.FromHarness:
		return fmt.Sprintf("The phase was fixed when this session started. Ask the person you work for to start it in the %s phase (DHF_PHASE=%[1]s).", p)
	}
	return "Ask the person you work for to run, in their own terminal: " + shellword.In(req.Root, req.CLI+" phase set "+string(p))
}
