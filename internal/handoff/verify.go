package handoff

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/check"
	"github.com/dhfgate/dhf/internal/content"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
)

// maxTouched is how many of the files that changed under a check a receipt lists.
const maxTouched = 1000

// Streams says where a check's output goes. Either may be nil.
type Streams struct{ Stdout, Stderr io.Writer }

// Verify runs the policy's checks and then named, if it is given, and keeps the receipt.
func (d *Desk) Verify(ctx context.Context, p *Party, named []string, streams Streams) (*gate.Receipt, error) {
	receipt, err := d.run(ctx, p, named, streams)
	if err != nil {
		return nil, err
	}
	return receipt, d.accept(ctx, p, receipt)
}

// Skip lets the party's next stop end unverified.
func (d *Desk) Skip(ctx context.Context, p *Party, reason string) error {
	return d.update(ctx, p, func(stored *progress) { stored.Skip = text.Cut(p.redact(reason), maxNote) })
}

// A step is one check, with the text that stands for it in a receipt.
type step struct {
	check.Command
	text string
}

func (p *Party) steps(dir string, named []string) ([]step, error) {
	var steps []step
	for _, script := range p.Checks {
		steps = append(steps, step{check.Command{Argv: check.Shell(script), Dir: dir, Env: p.Env}, secret.Redact(script)})
	}
	line := shellword.Join(named...)
	if ranAlready := p.Dir == dir && slices.Contains(p.Checks, line); len(named) > 0 && !ranAlready {
		steps = append(steps, step{check.Command{Argv: check.Named(named), Dir: p.Dir, Env: p.Env}, p.redact(line)})
	}
	switch {
	case p.PolicyErr != nil:
		return nil, p.PolicyErr
	case len(steps) == 0:
		return nil, fmt.Errorf("the policy names no check, so name the project's tests, build or linter: %s verify -- COMMAND", p.CLI)
	}
	return steps, nil
}

// run runs the checks until one fails. It needs to write no state.
func (d *Desk) run(ctx context.Context, p *Party, named []string, streams Streams) (*gate.Receipt, error) {
	receipt := &gate.Receipt{Dir: p.Worktree(""), Started: time.Now().UTC()}
	steps, err := p.steps(receipt.Dir, named)
	if err != nil {
		return nil, err
	}
	before, err := d.activity.Scan(ctx, receipt.Dir, d.activity.Known(receipt.Dir))
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		receipt.Commands = append(receipt.Commands, step.text)
		if d.cfg.VerifyWith != nil {
			if step.Argv = d.cfg.VerifyWith(step.Dir, step.Argv); len(step.Argv) == 0 {
				return nil, fmt.Errorf("the harness does not run the check `%s`", step.text)
			}
		}
		if step.Dir != receipt.Dir {
			receipt.From = step.Dir
		}
		if receipt.ExitCode, receipt.Output, err = step.Run(ctx, streams.Stdout, streams.Stderr); err != nil {
			return nil, err
		}
		if receipt.ExitCode != 0 {
			break
		}
	}
	after, err := d.activity.Scan(ctx, receipt.Dir, before)
	if err != nil {
		return nil, err
	}
	receipt.Digest, receipt.Finished = after.Digest(), time.Now().UTC()
	stored, _, _ := d.progress.Get(p.name()) // Without the last receipt, this one is only judged more strictly.
	noteTouched(receipt, stored.Receipts[receipt.Dir], after.Since(before))
	return receipt, nil
}

// noteTouched judges the files that changed while the checks ran. One that is
// new, or that changed under the last run too, is their output, like a coverage
// report. Any other may be source that they saw in its old form.
func noteTouched(receipt, last *gate.Receipt, changes []content.Change) {
	for _, change := range changes {
		output := change.Created || last != nil && wasTouched(last, change.Path)
		receipt.Disturbed = receipt.Disturbed || !output
		if len(receipt.Touched) < maxTouched {
			receipt.Touched = append(receipt.Touched, change.Path)
		}
	}
}

func wasTouched(receipt *gate.Receipt, path string) bool {
	i, found := slices.BinarySearch(receipt.Touched, path)
	return found || i == maxTouched // It may have been beyond the end of the list.
}

// accept records a receipt and makes it the party's latest.
func (d *Desk) accept(ctx context.Context, p *Party, receipt *gate.Receipt) error {
	if len(receipt.Touched) > 0 {
		busy, err := d.activity.Busy(receipt.Dir, receipt.Started, receipt.Finished)
		if err != nil {
			return err
		}
		receipt.Disturbed = receipt.Disturbed || busy
	}
	r := evidence.NewRecord(evidence.VerificationResult, &p.Session)
	r.Command, r.ExitCode, r.Output, r.ContentDigest = strings.Join(receipt.Commands, "\n"), &receipt.ExitCode, receipt.Output, receipt.Digest
	if err := d.cfg.Record(ctx, r); err != nil {
		return err
	}
	err := d.update(ctx, p, func(stored *progress) { stored.take(new(*receipt)) })
	if receipt.ExitCode == 0 && !receipt.Disturbed {
		err = errors.Join(err, d.unflag(ctx, p.Root, receipt.Dir))
	}
	return err
}

// take keeps the receipt unless the check of a later one is there already.
func (s *progress) take(receipt *gate.Receipt) {
	if last := s.Receipts[receipt.Dir]; last == nil || !last.Finished.After(receipt.Finished) {
		s.Receipts = with(s.Receipts, receipt.Dir, receipt)
	}
}

// Skipped is the answer to dhf verify --skip.
const Skipped = "Without a pass, the next stop ends unverified, and the person is told why."

// DescribeReceipt says in one sentence how the checks ended.
func DescribeReceipt(receipt *gate.Receipt) string {
	switch {
	case receipt.ExitCode != 0:
		return fmt.Sprintf("`%s` failed with exit code %d.", receipt.Commands[len(receipt.Commands)-1], receipt.ExitCode)
	case receipt.Disturbed:
		return fmt.Sprintf("The checks passed, but %s changed meanwhile. Run them once more.", text.List(receipt.Touched))
	}
	return "The checks passed."
}
