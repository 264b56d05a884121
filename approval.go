package dhf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/approval"
	"github.com/dhfgate/dhf/internal/heredoc"
	"github.com/dhfgate/dhf/internal/ident"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/lane"
)

// maxCallShown bounds the call that a request shows to a person, in bytes.
const maxCallShown = 8 << 10

// Approvals returns the requests and answers that have not lapsed, oldest first.
func (g *Guard) Approvals() ([]lane.Approval, error) { return g.approvals.List() }

// Approve grants the request with the given id, for the agent to try again.
// Call it only on a person's word.
func (g *Guard) Approve(ctx context.Context, id string, terms lane.Terms) error {
	return g.approvals.Grant(ctx, id, terms, func(a lane.Approval) error { return g.record(ctx, approvalRecord(a)) })
}

// Deny refuses the request with the given id, or revokes its grant.
func (g *Guard) Deny(ctx context.Context, id string) error {
	return g.approvals.Deny(ctx, id, func(a lane.Approval) error { return g.record(ctx, approvalRecord(a)) })
}

// settleApproval spends the approvals of an allowed call, or seeks approval for
// a blocked one if that would help it.
func (g *Guard) settleApproval(ctx context.Context, j *judgement) (err error) {
	if j.req.Approved && j.answers.Permit() {
		if j.spent, err = g.approvals.Spend(ctx, j.view.Key, j.subjects); !errors.Is(err, approval.ErrNotCovered) {
			return err
		}
		// A parallel call was quicker.
		j.spent, j.missing, j.req.Approved = nil, j.subjects, false
		j.answers = g.chain.Run(ctx, &j.req)
	}
	refusals := j.answers.Refusals()
	waiting := slices.IndexFunc(j.answers, func(a gate.Answer) bool { return a.Gate == lane.Name && !a.Permits() })
	switch {
	case len(j.missing) == 0 || waiting < 0 || !canRetry(refusals):
		return nil
	case g.cfg.Authorizer == nil:
		return g.openApproval(ctx, j, &j.answers[waiting].Decision)
	case len(refusals) == 1:
		return g.authorize(ctx, j, &j.answers[waiting].Decision)
	}
	j.answers[waiting].Remedy = "A person is asked for approval once nothing else stands in the way."
	return nil
}

func (g *Guard) openApproval(ctx context.Context, j *judgement, refusal *gate.Decision) error {
	request, err := g.approvals.Open(ctx, j.view.Key, j.approval())
	if err != nil {
		return err
	}
	j.opened = request.ID
	refusal.Remedy = fmt.Sprintf("Ask the person you work for to run `%s approve %s` in their own terminal, then send the call again.", g.cli, request.ID)
	if !g.hasCLI {
		refusal.Remedy = fmt.Sprintf("Ask the person you work for to approve request %s, then send the call again.", request.ID)
	}
	if request.State == lane.Denied {
		deny(refusal)
	}
	return nil
}

func (g *Guard) authorize(ctx context.Context, j *judgement, refusal *gate.Decision) error {
	approved, err := g.cfg.Authorizer.Authorize(ctx, &j.req)
	if err != nil {
		return err
	}
	answer := j.approval()
	if approved {
		answer.State, j.req.Approved, j.spent = lane.Granted, true, []string{answer.ID}
		j.answers = g.chain.Run(ctx, &j.req)
	} else {
		answer.State = lane.Denied
		deny(refusal)
	}
	return g.record(ctx, approvalRecord(answer))
}

func deny(refusal *gate.Decision) {
	refusal.Reason += " A person has denied it."
	refusal.Remedy, refusal.Retry = "Do not try it again or by other means. Ask the person you work for how to go on.", false
}

// approval returns the request that the call makes of a person.
func (j *judgement) approval() lane.Approval {
	call := heredoc.DropBodies(j.summary)
	if call != j.req.Command || call == "" {
		// The person cannot see all of the input, so they are told what it does.
		call = cmp.Or(call, j.req.Tool)
		for i := range j.req.Effects {
			call += "\n# " + heredoc.DropBodies(j.req.Effects[i].String())
			if len(call) > maxCallShown {
				break
			}
		}
	}
	return lane.Approval{
		ID:        ident.New(),
		SessionID: secret.Redact(j.req.ID),
		Root:      secret.Redact(j.req.Root),
		Dir:       secret.Redact(j.req.Dir),
		Lane:      j.req.Lane,
		Call:      text.Cut(secret.Redact(call, j.req.Env...), maxCallShown),
		Subjects:  j.missing,
	}
}

func approvalRecord(a lane.Approval) evidence.Record {
	r := evidence.NewRecord(evidence.Approval, &gate.Session{ID: a.SessionID, Root: a.Root, Dir: a.Dir, Lane: a.Lane})
	r.ApprovalID, r.Decision, r.Command, r.Expires = a.ID, evidence.Decision(a.State), a.Call, a.Expires
	var reasons []string
	for _, subject := range a.Subjects {
		reasons = append(reasons, subject.Text)
	}
	if a.Terms.For > 0 {
		reasons = append(reasons, fmt.Sprintf("It lasts %s, for %s.", a.Terms.For, cmp.Or(a.Terms.Branch, "any number of calls")))
	}
	r.Reason = strings.Join(reasons, " ")
	return r
}
