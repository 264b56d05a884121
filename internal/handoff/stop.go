package handoff

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/panics"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/transition"
)

const (
	// maxReturns is how many times in a row a stop is sent back.
	maxReturns = 3
	// grace is the time given to record a stop whose own time may have run out.
	grace = time.Second
)

// An Outcome is the answer to a stop or a handoff. The guard's StopOutcome
// documents its fields.
type Outcome struct {
	Return     bool                   `json:"return"`
	Message    string                 `json:"message,omitempty"`
	Notice     string                 `json:"notice,omitempty"`
	Checkpoint *transition.Checkpoint `json:"checkpoint,omitempty"`
	Err        error                  `json:"-"`
}

// Stop decides whether the agent may end its turn. An error ends the work unverified.
func (d *Desk) Stop(ctx context.Context, p *Party) Outcome {
	s := &survey{Party: p}
	out, err := d.stop(ctx, s)
	if err != nil {
		return d.fail(ctx, s, err)
	}
	return out
}

func (d *Desk) stop(ctx context.Context, s *survey) (_ Outcome, err error) {
	defer panics.Catch(&err)
	if err := d.Collect(ctx, s.Key); err != nil {
		return Outcome{}, err
	}
	if err := d.judge(ctx, s); err != nil {
		return Outcome{}, err
	}
	refused := !s.answers.Permit()
	unchecked := func(tree *gate.Worktree) bool { return !s.verified(tree) }
	switch {
	case refused && s.any(func(tree *gate.Worktree) bool { return tree.GivenUp }) && !s.any(changed):
		// The person has been told of this content already.
	case refused && s.progress.Skip != "":
		return d.giveUp(ctx, s, "The agent skipped verification: "+s.progress.Skip), nil
	case refused && s.progress.Returns >= maxReturns:
		cause, _, _ := strings.Cut(s.answers.Refusals()[0].Reason, "\n")
		return d.giveUp(ctx, s, fmt.Sprintf("The agent was sent back %d times. %s", maxReturns, strings.TrimSuffix(cause, " It printed:"))), nil
	case refused:
		return d.sendBack(ctx, s)
	case s.any(func(tree *gate.Worktree) bool { return unchecked(tree) && changed(tree) && tree.GivenUp }):
		return d.giveUp(ctx, s, "The work is back at content that was left unverified before."), nil
	case s.any(func(tree *gate.Worktree) bool { return unchecked(tree) && !changed(tree) && tree.Unverified }):
		// Unverified work from an earlier turn keeps the rest from a checkpoint too.
	case s.any(changed) || s.any(s.verified):
		checkpoint, err := d.commit(ctx, s)
		if err != nil {
			return Outcome{}, err
		}
		return Outcome{Checkpoint: checkpoint}, d.endTurn(ctx, s)
	}
	return Outcome{}, d.endTurn(ctx, s)
}

func changed(tree *gate.Worktree) bool { return len(tree.Changed) > 0 }

func (d *Desk) sendBack(ctx context.Context, s *survey) (Outcome, error) {
	out, err := d.refuse(ctx, s, "dhf sent this work back.")
	if err != nil {
		return out, err
	}
	out.Message += fmt.Sprintf("\nIf that cannot be done, say why with `%s verify --skip REASON` and stop: the person is told that the work is unverified.", s.CLI)
	// A return that cannot be counted could go on for ever, so it is an error.
	return out, d.update(ctx, s.Party, func(stored *progress) { stored.Returns++ })
}

// refuse records the refusals and explains them.
func (d *Desk) refuse(ctx context.Context, s *survey, heading string) (Outcome, error) {
	first := s.answers.Refusals()[0]
	r := evidence.NewRecord(evidence.SentBack, &s.Session)
	r.Decision, r.Gate, r.Reason, r.ContentDigest = evidence.Block, first.Gate, first.Reason, s.digest()
	return s.refusal(heading), d.cfg.Record(ctx, r)
}

func (s *survey) refusal(heading string) Outcome {
	refusals := s.answers.Refusals()
	lines := []string{fmt.Sprintf("%s [gate=%s]", heading, refusals[0].Gate)}
	for _, refusal := range refusals {
		lines = append(lines, refusal.Reason, refusal.Remedy)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return Outcome{Return: true, Message: text.Block("", s.redact(strings.Join(lines, "\n")))}
}

// Fail lets the party stop because of err. Any work that it did ends unverified.
func (d *Desk) Fail(ctx context.Context, p *Party, err error) Outcome {
	return d.fail(ctx, &survey{Party: p}, err)
}

func (d *Desk) fail(ctx context.Context, s *survey, err error) Outcome {
	reason := fmt.Sprintf("dhf could not judge the stop: %v.", err)
	if d.cfg.HasCLI {
		reason += " `" + s.CLI + " doctor` may name the fix."
	}
	if turns, turnsErr := d.activity.Turns(s.name()); turnsErr == nil && len(turns) == 0 {
		return Outcome{Notice: text.Line(text.Cut(s.redact(reason), maxNote)) + " The agent changed nothing.", Err: err}
	}
	out := d.giveUp(ctx, s, reason)
	out.Err = errors.Join(err, out.Err)
	return out
}

// giveUp lets the agent stop unverified, whatever else fails.
func (d *Desk) giveUp(ctx context.Context, s *survey, reason string) (out Outcome) {
	reason = text.Cut(s.redact(reason), maxNote)
	out.Notice = "dhf: the agent stopped with unverified work, so there is no handoff. " + text.Line(reason)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	defer panics.Catch(&out.Err)

	stops := s.unverifiedStops(reason)
	r := evidence.NewRecord(evidence.UnverifiedStop, &s.Session)
	r.Reason, r.ContentDigest = reason, stops[0].Digest
	// The turn ends only once the work is flagged, or a handoff could pass it over.
	err := d.flag(ctx, s.Root, stops)
	if err == nil {
		err = errors.Join(d.endTurn(ctx, s), d.update(ctx, s.Party, func(stored *progress) {
			for _, stop := range stops {
				stored.GivenUp = with(stored.GivenUp, stop.Dir, stop.Digest)
			}
		}))
	}
	out.Err = errors.Join(err, d.cfg.Record(ctx, r))
	return out
}

// unverifiedStops returns one for each worktree at fault, or else for the party's own.
func (s *survey) unverifiedStops(reason string) []transition.UnverifiedStop {
	digests := map[string]string{}
	var dirs []string
	for _, turn := range s.turns {
		dirs = append(dirs, turn.Dir)
	}
	for _, tree := range s.facts.Worktrees {
		digests[tree.Dir] = tree.Digest
		if len(tree.Changed) == 0 || s.verified(&tree) {
			dirs = slices.DeleteFunc(dirs, func(dir string) bool { return dir == tree.Dir })
		}
	}
	if len(dirs) == 0 {
		dirs = []string{s.Worktree("")}
	}
	stops := make([]transition.UnverifiedStop, len(dirs))
	for i, dir := range dirs {
		stops[i] = transition.UnverifiedStop{SessionID: s.Key, Time: time.Now().UTC(), Reason: reason, Dir: dir, Digest: digests[dir]}
	}
	return stops
}

// endTurn starts the session afresh. It writes nothing for one that only looked.
func (d *Desk) endTurn(ctx context.Context, s *survey) error {
	if s.progress.Returns > 0 || s.progress.Skip != "" || s.any(changed) {
		err := d.update(ctx, s.Party, func(stored *progress) {
			stored.Returns, stored.Skip = 0, ""
			for i := range s.facts.Worktrees {
				tree := &s.facts.Worktrees[i]
				stored.Changed = with(stored.Changed, tree.Dir, s.changedFiles(tree))
			}
		})
		if err != nil {
			return err
		}
	}
	return d.activity.End(s.name())
}
