package handoff

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/ident"
	"github.com/dhfgate/dhf/internal/state"
)

const (
	// maxWait is how long a ticket waits for its command to start, which may need
	// a person's consent, and maxRun how long for it to end.
	maxWait, maxRun = time.Hour, 24 * time.Hour
	// maxTickets is how many tickets a session can have open.
	maxTickets = 16
)

// A ticket is the guard's word to a dhf command that it allowed. The command
// runs in the host's sandbox, where it can read dhf's state but not write it,
// and may not know its session. The ticket tells it that, and where to leave
// its result. A result that no ticket asked for is never read.
type ticket struct {
	ID     string         `json:"id"`
	Issued time.Time      `json:"issued"`
	Party  Party          `json:"party"`
	Verb   directive.Verb `json:"verb"`
	// Words is a hash of the order, and is empty if the shell may yet change its words.
	Words   string  `json:"words,omitempty"`
	Mailbox mailbox `json:"mailbox"`
	Stock   bool    `json:"stock,omitempty"`
	// Answer is set if the guard has carried the order out itself.
	Answer *answer `json:"answer,omitempty"`
}

type answer struct {
	Outcome Outcome `json:"outcome"`
	Error   string  `json:"error,omitempty"`
}

func fingerprint(o *directive.Order) string {
	sum := sha256.Sum256([]byte(o.Words()))
	return hex.EncodeToString(sum[:])
}

// Note remembers what an allowed call may change.
func (d *Desk) Note(ctx context.Context, key string, req *gate.Request) error {
	return d.activity.Note(ctx, key, req)
}

// Admit carries out what it can of an order in an allowed call, and issues its
// ticket. It runs no check.
func (d *Desk) Admit(ctx context.Context, party *Party, o *directive.Order) error {
	t := ticket{ID: ident.New(), Issued: time.Now(), Party: *party, Verb: o.Verb, Stock: d.cfg.Stock}
	p := &t.Party
	if o.Dir != "" {
		p.Dir = o.Dir
	}
	if o.Literal() {
		t.Words = fingerprint(o)
	}
	t.Answer = d.answer(ctx, p, o)
	if d.cfg.StateDir == "" {
		return nil // No command can see this desk.
	}
	t.Mailbox = newMailbox(p, t.ID)
	return d.tickets.Update(ctx, p.Key, func(open *[]ticket) error {
		if *open = append(*open, t); len(*open) > maxTickets {
			(*open)[0].Mailbox.remove()
			*open = (*open)[1:]
		}
		return nil
	})
}

// answer carries the order out, or returns nil if that has to wait for its command.
func (d *Desk) answer(ctx context.Context, p *Party, o *directive.Order) *answer {
	var a answer
	var err error
	switch {
	case o.Verb == directive.Skip:
		err = d.Skip(ctx, p, o.Reason)
	case o.Verb == directive.Handoff && o.First && o.Literal():
		a.Outcome, err = d.Handoff(ctx, p, o)
	case o.Verb == directive.Resume && o.Literal():
		a.Outcome.Checkpoint, err = d.Resume(ctx, p, o.Successor)
	case o.Verb == directive.Resume:
		err = errors.New("write the successor out: the hook claims it before the shell expands anything")
	default:
		return nil
	}
	if err != nil {
		a.Error = p.redact(err.Error())
	}
	return &a
}

// Collect takes up the results that the commands of an agent session have left.
// With no ticket open, it costs one look at a file that is not there.
func (d *Desk) Collect(ctx context.Context, key string) error {
	if open, _, err := d.tickets.Get(key); !slices.ContainsFunc(open, func(t ticket) bool { return t.Mailbox.result() != nil || t.expired() }) {
		return err
	}
	var failure error
	var closed []mailbox
	err := d.tickets.Update(ctx, key, func(open *[]ticket) error {
		*open = slices.DeleteFunc(*open, func(t ticket) bool {
			r := t.Mailbox.result()
			if r != nil && failure == nil {
				failure = d.takeUp(ctx, &t, r)
			}
			done := failure == nil && (r != nil || t.expired())
			if done {
				closed = append(closed, t.Mailbox)
			}
			return done
		})
		if len(*open) == 0 {
			return state.ErrDelete
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, box := range closed {
		box.remove()
	}
	return failure
}

// collectWorkspace collects for every session in root, as one may have ended
// right after its handoff.
func (d *Desk) collectWorkspace(ctx context.Context, root string) error {
	all, err := d.tickets.All()
	for key, open := range all {
		if open[0].Party.Root == root {
			err = errors.Join(err, d.Collect(ctx, key))
		}
	}
	return err
}

func (t *ticket) expired() bool {
	age := time.Since(t.Issued)
	return age > maxRun || age > maxWait && !t.Mailbox.taken()
}

func (d *Desk) takeUp(ctx context.Context, t *ticket, r *result) error {
	switch {
	case t.Verb == directive.Verify && r.Receipt != nil:
		return d.accept(ctx, &t.Party, r.Receipt)
	case t.Verb == directive.Handoff && t.Answer == nil && r.Note != nil:
		// The gates judge it anew. A worktree that cannot be read must not block every later call.
		if _, err := d.handoff(ctx, &t.Party, *r.Note); err != nil {
			record := evidence.NewRecord(evidence.SentBack, &t.Party.Session)
			record.Decision, record.Reason = evidence.Block, "The handoff failed: "+err.Error()
			return d.cfg.Record(ctx, record)
		}
	}
	return nil
}
