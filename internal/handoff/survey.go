package handoff

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/activity"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/transition"
)

// A survey is one stop or handoff on its way through the desk.
type survey struct {
	*Party
	facts    gate.Stop
	progress progress
	turns    []activity.Turn
	left     []transition.UnverifiedStop // in the workspace, by any session

	// draft is the checkpoint to write if the gates permit. Its note is given.
	draft   transition.Checkpoint
	answers gate.Answers
}

// judge gathers the facts and puts them to the stop chain. It changes nothing
// that matters. The receipts in unread count as if they had been taken up.
func (d *Desk) judge(ctx context.Context, s *survey, unread ...*gate.Receipt) (err error) {
	if s.progress, _, err = d.progress.Get(s.name()); err != nil {
		return err
	}
	s.progress.Receipts = maps.Clone(s.progress.Receipts)
	for _, receipt := range unread {
		s.progress.take(receipt)
	}
	if s.turns, err = d.activity.Turns(s.name()); err != nil {
		return err
	}
	if dirs := s.worktrees(); len(dirs) > 0 {
		if err := d.gather(ctx, s, dirs); err != nil {
			return err
		}
	}
	req := &gate.Request{Call: gate.Call{Session: s.Session}, PhaseSource: s.PhaseSource, CLI: s.CLI, HasCLI: d.cfg.HasCLI, Stop: &s.facts}
	s.answers = d.chain.Run(ctx, req)
	for _, refusal := range s.answers.Refusals() {
		err = errors.Join(err, refusal.Err)
	}
	return err
}

// worktrees returns those that the party may have changed, or has checked.
func (s *survey) worktrees() []string {
	var dirs []string
	for _, turn := range s.turns {
		dirs = append(dirs, turn.Dir)
	}
	dirs = slices.AppendSeq(dirs, maps.Keys(s.progress.Receipts))
	if s.facts.Handoff {
		dirs = append(dirs, s.Worktree(""))
	}
	return dirs
}

func (d *Desk) gather(ctx context.Context, s *survey, dirs []string) (err error) {
	if s.PolicyErr != nil {
		return s.PolicyErr
	}
	for _, check := range s.Checks {
		s.facts.Checks = append(s.facts.Checks, secret.Redact(check)) // as in a receipt
	}
	if s.left, err = d.Unverified(s.Root); err != nil {
		return err
	}
	for _, stop := range s.left {
		if stop.SessionID == s.Key {
			dirs = append(dirs, stop.Dir)
		}
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		if gone(dir) {
			continue
		}
		tree, err := d.inspect(ctx, s, dir)
		if err != nil {
			return err
		}
		s.facts.Worktrees = append(s.facts.Worktrees, tree)
	}
	return d.prepare(ctx, s)
}

func (d *Desk) inspect(ctx context.Context, s *survey, dir string) (gate.Worktree, error) {
	turn := activity.Turn{Dir: dir}
	if i := slices.IndexFunc(s.turns, func(turn activity.Turn) bool { return turn.Dir == dir }); i >= 0 {
		turn = s.turns[i]
	}
	digest, changed, err := d.activity.Review(ctx, turn)
	if err != nil {
		return gate.Worktree{}, err
	}
	tree := gate.Worktree{Dir: dir, Digest: digest, Changed: changed, Receipt: s.progress.Receipts[dir]}
	tree.GivenUp = s.progress.GivenUp[dir] == tree.Digest
	// Nothing is known of what a person changed, so their work always needs a check.
	tree.Unverified = s.Key == "" || slices.ContainsFunc(s.left, func(stop transition.UnverifiedStop) bool { return stop.Dir == dir })
	return tree, nil
}

// gone reports whether a worktree has been removed, and its work with it.
func gone(dir string) bool {
	_, err := os.Stat(dir)
	return errors.Is(err, fs.ErrNotExist)
}

func (s *survey) any(holds func(*gate.Worktree) bool) bool {
	return slices.ContainsFunc(s.facts.Worktrees, func(tree gate.Worktree) bool { return holds(&tree) })
}

func (s *survey) verified(tree *gate.Worktree) bool { return tree.Verified(s.facts.Checks) }

// digest returns that of the first worktree, for the evidence.
func (s *survey) digest() string {
	if len(s.facts.Worktrees) == 0 {
		return ""
	}
	return s.facts.Worktrees[0].Digest
}
