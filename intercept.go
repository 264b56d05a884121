package dhf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
)

// Intercept is [Guard.Check] for a harness whose agent has no dhf command that
// shares this guard's state. Remedies and briefings tell an agent to run dhf
// declare, verify, handoff and resume, so the guard carries out such a call
// itself, as it does dhf plan and dhf status. The outcome is then not Allowed,
// since nothing is left to run, and its Message is the command's output.
// For dhf verify it needs [Config.VerifyWith].
func (g *Guard) Intercept(ctx context.Context, call gate.Call) Outcome {
	j := g.begin(call)
	j.inProcess = true
	out := g.check(ctx, j)
	own := j.ownCommand()
	if !out.Allowed || own == nil {
		return out
	}
	out.Allowed = false
	out.Err = attempt(func() (err error) { out.Message, err = g.carryOut(ctx, j, own); return err })
	if out.Answered = out.Err == nil; !out.Answered {
		out.Message = "dhf: " + out.Err.Error()
	}
	return out
}

// ownCommand returns the effect of the call's first dhf command, or nil.
func (j *judgement) ownCommand() *gate.Effect {
	if i := slices.IndexFunc(j.req.Effects, func(e gate.Effect) bool { return e.Own }); i >= 0 {
		return &j.req.Effects[i]
	}
	return nil
}

// refuseMixed blocks a call that the guard could carry out only a part of.
func (j *judgement) refuseMixed() {
	if j.ownCommand() != nil && !directive.StandsAlone(j.req.Command, j.req.CLI) {
		j.answers = append(j.answers, gate.Answer{Gate: inputStep.name, Decision: gate.Block(
			"Here the harness answers dhf commands, and no shell runs them.",
			"Send each dhf command as a call of its own, with no pipe, redirect or substitution.")})
	}
}

// carryOut does what is left of an allowed dhf command, and returns its output.
func (g *Guard) carryOut(ctx context.Context, j *judgement, own *gate.Effect) (string, error) {
	if len(j.directives.Orders) > 0 {
		return g.obey(ctx, g.party(j.view), &j.directives.Orders[0])
	}
	switch name := strings.Join(own.Args, " "); {
	case j.req.Declaration != nil && j.req.PhaseSource == gate.FromAgent:
		return fmt.Sprintf("The phase is %s.", j.req.Phase), nil
	case j.req.Declaration != nil:
		return fmt.Sprintf("The phase stays %s, as the %s set it.", j.req.Phase, j.req.PhaseSource), nil
	case j.req.Plan.Proposed != nil:
		return "The plan is frozen.", nil
	case name == "status", name == "status --json", name == "plan":
		s := j.req.Session
		if j.req.PhaseSource != gate.FromHarness {
			s.Phase = "" // It was resolved, not given.
		}
		status, err := g.Status(ctx, s)
		text, jsonErr := json.Marshal(status)
		return string(text), errors.Join(err, jsonErr)
	}
	return "", errors.New(`only these commands work here:
dhf declare PHASE --reason TEXT [--ttl DURATION]
dhf plan freeze GLOB...
dhf verify [-- COMMAND], where COMMAND is the project's tests, build or linter
dhf verify --skip REASON
dhf handoff --next TASK [--blocker TEXT]...
dhf resume [SUCCESSOR]
dhf status`)
}

func (g *Guard) obey(ctx context.Context, p *handoff.Party, o *directive.Order) (string, error) {
	if o.Dir != "" {
		p.Dir = o.Dir
	}
	switch o.Verb {
	case directive.Verify:
		if g.cfg.VerifyWith == nil {
			// Here the agent's code would run outside any sandbox that its tools are kept in.
			return "", errors.New("this harness runs no checks for you, as it sets no Config.VerifyWith. Run them as plain commands")
		}
		receipt, err := g.desk.Verify(ctx, p, o.Check, handoff.Streams{})
		if err != nil {
			return "", err
		}
		return strings.TrimSpace(receipt.Output + "\n" + handoff.DescribeReceipt(receipt)), nil
	case directive.Skip:
		return handoff.Skipped, g.desk.Skip(ctx, p, o.Reason)
	case directive.Handoff:
		out, err := g.desk.Handoff(ctx, p, o)
		if err != nil || out.Return {
			return out.Message, err
		}
		return handoff.Describe(out.Checkpoint), nil
	}
	checkpoint, err := g.desk.Resume(ctx, p, o.Successor)
	if err != nil {
		return "", err
	}
	return handoff.Describe(checkpoint), nil
}
