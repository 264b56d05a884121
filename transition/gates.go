package transition

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
)

// The names of the gates in the stop chain.
const (
	VerifyName  = "verify"
	CompactName = "compact"
)

var errNoStop = errors.New("it belongs in the stop chain, and was asked about a call")

// VerifyGate returns the gate that refuses work without a fresh, passing receipt.
//
// At a stop it asks for one only where the agent's own calls changed something,
// and not twice for content that was given up on. A handoff also needs one for
// work that an earlier stop left unverified, and cannot pass over a receipt
// that failed or went stale.
func VerifyGate() gate.Gate { return gate.Func(verify) }

func verify(_ context.Context, req *gate.Request) (gate.Decision, error) {
	if req.Stop == nil {
		return gate.Decision{}, errNoStop
	}
	var reasons, remedies []string
	for i := range req.Stop.Worktrees {
		tree := &req.Stop.Worktrees[i]
		if needsReceipt(req.Stop, tree) && !tree.Verified(req.Stop.Checks) {
			reasons = append(reasons, shortfall(tree))
			remedies = append(remedies, remedy(req, tree))
		}
	}
	if len(reasons) == 0 {
		return gate.Allow(), nil
	}
	return gate.Decision{Reason: strings.Join(reasons, "\n"), Remedy: strings.Join(remedies, "\n"), Retry: true}, nil
}

func needsReceipt(stop *gate.Stop, tree *gate.Worktree) bool {
	if stop.Handoff {
		return len(tree.Changed) > 0 || tree.Unverified || tree.Receipt != nil
	}
	return len(tree.Changed) > 0 && !tree.GivenUp
}

// shortfall says what is wrong with the worktree's receipt.
func shortfall(tree *gate.Worktree) string {
	receipt, dir := tree.Receipt, text.Line(tree.Dir)
	switch {
	case receipt == nil && len(tree.Changed) == 0:
		return fmt.Sprintf("No check has passed on the work in %s.", dir)
	case receipt == nil:
		return fmt.Sprintf("You changed %s in %s, and no check has run since.", text.List(tree.Changed), dir)
	case receipt.ExitCode != 0:
		failure := fmt.Sprintf("The check `%s` failed with exit code %d", lastCommand(receipt), receipt.ExitCode)
		if receipt.Digest != tree.Digest {
			failure += ", and has not run on the present content"
		}
		if receipt.Output == "" {
			return failure + "."
		}
		return failure + ". It printed:\n" + text.Block("  | ", receipt.Output)
	case receipt.Disturbed:
		return fmt.Sprintf("The receipt is stale: %s changed while `%s` ran.", text.List(receipt.Touched), lastCommand(receipt))
	case receipt.Digest != tree.Digest:
		return fmt.Sprintf("The receipt is stale: %s has changed since `%s` passed.", dir, lastCommand(receipt))
	default:
		return "The receipt is stale: the policy names a check that it does not cover."
	}
}

func remedy(req *gate.Request, tree *gate.Worktree) string {
	lead, dir, command := "Run: ", tree.Dir, cmp.Or(req.CLI, "dhf")+" verify"
	switch {
	case len(req.Stop.Checks) > 0:
	case tree.Receipt != nil:
		dir, command = cmp.Or(tree.Receipt.From, dir), command+" -- "+lastCommand(tree.Receipt)
	default:
		lead, command = "Run the project's tests, build or linter as: ", command+" -- COMMAND"
	}
	if tree.Receipt != nil && tree.Receipt.ExitCode != 0 {
		lead = "Fix the cause, then run: "
	}
	if dir != req.Root || req.Dir != req.Root {
		command = text.Line(shellword.In(dir, command))
	}
	return lead + command
}

func lastCommand(receipt *gate.Receipt) string {
	if len(receipt.Commands) == 0 {
		return "COMMAND"
	}
	return text.Line(receipt.Commands[len(receipt.Commands)-1])
}

// CompactGate returns the gate that keeps compacted work to one successor. It
// refuses a new handoff once another session has claimed that successor, because
// the two would carry the work on side by side. A retry of the handoff that was
// claimed passes, and so does a plain stop.
func CompactGate() gate.Gate { return gate.Func(compact) }

func compact(_ context.Context, req *gate.Request) (gate.Decision, error) {
	switch stop := req.Stop; {
	case stop == nil:
		return gate.Decision{}, errNoStop
	case stop.Handoff && stop.TakenBy != "" && !stop.Repeat:
		return gate.Block(
			fmt.Sprintf("This work has its one successor, %s, and session %s has already resumed it.", text.Line(stop.Successor), text.Line(stop.TakenBy)),
			"Leave the work to that session, and tell the person you work for what you changed since."), nil
	default:
		return gate.Allow(), nil
	}
}
