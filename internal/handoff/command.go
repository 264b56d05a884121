package handoff

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/worktree"
)

// A Reply is what a dhf command has to show. It can come with an error, as when
// a check ran but its receipt could not be kept.
type Reply struct {
	Outcome
	Receipt *gate.Receipt
	// ForAgent means that a hook allowed the command, so that it counts for an
	// agent session. Otherwise it counts as a person's.
	ForAgent bool
}

// Command carries out an order as the dhf command, run by shell. If the guard
// issued a ticket for it, it acts for that ticket's session and needs to write
// no state. The shell's session ID, which may be empty, only chooses among tickets.
func (d *Desk) Command(ctx context.Context, shell Party, o *directive.Order, streams Streams) (Reply, error) {
	tickets, err := d.ticketsFor(&shell, o)
	if err != nil {
		return Reply{}, err
	}
	for _, t := range tickets {
		dir, err := t.Mailbox.take()
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		// Any other error shows again when there is a result to leave.
		t.Party.Dir, t.Party.Env = shell.Dir, shell.Env
		reply, r, err := d.serve(ctx, &t, o, streams)
		if leaveErr := leave(dir, r); r != (result{}) {
			err = errors.Join(err, leaveErr)
		}
		if t.Stock {
			_ = d.Collect(ctx, t.Party.Key) // In a sandbox this fails, and the hook does it.
		}
		reply.ForAgent = true
		return reply, err
	}
	shell.ID, shell.Key = "", ""
	return d.servePerson(ctx, &shell, o, streams)
}

// ticketsFor returns the tickets that may be meant for the command, likeliest first.
func (d *Desk) ticketsFor(shell *Party, o *directive.Order) ([]ticket, error) {
	all, err := d.tickets.All()
	var tickets []ticket
	for _, open := range all {
		for _, t := range open {
			top, _ := worktree.Of(t.Party.Root, shell.Dir)
			here := t.Party.Dir == shell.Dir || t.Party.Worktree("") == top
			if here && t.Verb == o.Verb && (t.Words == "" || t.Words == fingerprint(o)) && !t.expired() {
				tickets = append(tickets, t)
			}
		}
	}
	// A host that runs inside another may inherit the wrong ID, so it rules nothing out.
	foreign := func(t *ticket) int {
		if t.Party.ID == shell.ID {
			return 0
		}
		return 1
	}
	slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Or(foreign(&a)-foreign(&b), b.Issued.Compare(a.Issued)) })
	return tickets, err
}

// serve does a ticket's work, and returns what to show and what to leave for the guard.
func (d *Desk) serve(ctx context.Context, t *ticket, o *directive.Order, streams Streams) (Reply, result, error) {
	switch {
	case t.Answer != nil && t.Answer.Error != "":
		return Reply{}, result{}, errors.New(t.Answer.Error)
	case t.Answer != nil:
		return Reply{Outcome: t.Answer.Outcome}, result{}, nil
	case t.Verb == directive.Verify:
		receipt, err := d.run(ctx, &t.Party, o.Check, streams)
		return Reply{Receipt: receipt}, result{Receipt: receipt}, err
	}

	// A handoff that follows a check in the same call: say what the guard will make of it.
	open, _, err := d.tickets.Get(t.Party.Key)
	if err != nil {
		return Reply{}, result{}, err
	}
	var unread []*gate.Receipt
	for _, other := range open {
		if r := other.Mailbox.result(); r != nil && r.Receipt != nil {
			unread = append(unread, r.Receipt)
		}
	}
	n := t.Party.note(o)
	n.ID = t.ID
	s := n.survey(&t.Party)
	switch err := d.judge(ctx, s, unread...); {
	case err != nil:
		return Reply{}, result{}, err
	case !s.answers.Permit():
		return Reply{Outcome: s.refusal(handoffRefused)}, result{Note: &n}, nil
	}
	return Reply{Outcome: Outcome{Checkpoint: &s.draft}}, result{Note: &n}, nil
}

func (d *Desk) servePerson(ctx context.Context, p *Party, o *directive.Order, streams Streams) (reply Reply, err error) {
	switch o.Verb {
	case directive.Verify:
		reply.Receipt, err = d.Verify(ctx, p, o.Check, streams)
	case directive.Handoff:
		reply.Outcome, err = d.Handoff(ctx, p, o)
	case directive.Resume:
		reply.Checkpoint, err = d.Resume(ctx, p, o.Successor)
	default:
		err = errors.New("no hook has applied this: --skip is for an agent, as a plain command in its tool call")
	}
	return reply, err
}
