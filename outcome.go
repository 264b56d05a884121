package dhf

import (
	"errors"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
)

// An Outcome is the guard's answer to a call. The zero value blocks.
type Outcome struct {
	// Allowed means that the call may run.
	Allowed bool `json:"allowed"`
	// Message explains a block to the agent: the gate, the cause and a remedy.
	// Give it to the model as the tool's result.
	Message string `json:"message,omitempty"`
	// Answered means that [Guard.Intercept] carried the call out, and that
	// Message is its output instead of a refusal.
	Answered bool `json:"answered,omitempty"`
	// ApprovalID names the request that a blocked call left for a person.
	ApprovalID string `json:"approval_id,omitempty"`
	// Request is what the guard worked out. It is never nil.
	Request *gate.Request `json:"request"`
	// Answers holds each gate's answer. If the guard itself failed, the first
	// one names the part that did.
	Answers gate.Answers `json:"answers"`
	// Err is set if a failure, and not a judgement, blocked the call.
	Err error `json:"-"`
}

// A Verdict is an [Outcome] in one word.
type Verdict string

// The verdicts.
const (
	Allow    Verdict = "allow"    // the call may run
	Approval Verdict = "approval" // it may run once a person approves it
	Block    Verdict = "block"    // an approval would not be enough
)

// Verdict returns the gates' answers in one word. It is [Allow] also for a call
// that [Guard.Intercept] then carried out itself.
func (o Outcome) Verdict() Verdict {
	switch refusals := o.Answers.Refusals(); {
	case o.Answers.Permit():
		return Allow
	case len(refusals) == 1 && refusals[0].Gate == lane.Name && refusals[0].Retry:
		return Approval
	}
	return Block
}

func (j *judgement) outcome() Outcome {
	out := Outcome{Allowed: j.answers.Permit(), ApprovalID: j.opened, Request: &j.req, Answers: j.answers}
	if out.Allowed {
		return out
	}
	out.Message = j.message()
	for _, refusal := range j.answers.Refusals() {
		out.Err = errors.Join(out.Err, refusal.Err)
	}
	return out
}
