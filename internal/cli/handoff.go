package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
)

func (a *app) verify() *cobra.Command {
	cmd := a.order(directive.Verify, a.showReceipt, &cobra.Command{
		Use:   "verify [--skip REASON] [-- COMMAND...]",
		Short: "Run the checks, and keep a receipt for the worktree's content",
		Long: `Verify runs the policy's checks and then COMMAND, until one fails, and exits with
that one's exit code. An agent that changed files needs a pass before it stops.
Any later change to the files makes the receipt stale; a commit does not.

With --json, all that the checks print goes to standard error.`,
		Example: `  dhf verify
  dhf verify -- go test ./...
  dhf verify --skip 'the tests need a database that is down'`,
	})
	cmd.Flags().SetInterspersed(false) // So that a check without its dashes gets the message that says so.
	return cmd
}

func (a *app) handoff() *cobra.Command {
	return a.order(directive.Handoff, showCheckpoint, &cobra.Command{
		Use:   "handoff --next TASK [--blocker TEXT]...",
		Short: "Write a checkpoint of verified work, with the next safe task",
		Long: `Handoff writes a checkpoint, which the next agent in this workspace is shown. Work
that was changed needs a fresh, passing receipt first. After a compaction the
checkpoint names one successor, and every retry gets the same one.`,
		Example: "  dhf verify && dhf handoff --next 'add the migration' --blocker 'no staging database'",
	})
}

func (a *app) resume() *cobra.Command {
	return a.order(directive.Resume, showCheckpoint, &cobra.Command{
		Use:   "resume [SUCCESSOR]",
		Short: "Show the latest checkpoint, and claim its successor",
		Long: `Resume shows the checkpoint that SUCCESSOR leads to, or the workspace's latest. If
the checkpoint has a successor, resume claims it, and fails if another has.`,
		Example: "  dhf resume\n  dhf resume --json",
	})
}

// order makes cmd carry out an order, and show the reply.
func (a *app) order(verb directive.Verb, show func(*cobra.Command, *handoff.Reply, bool) error, cmd *cobra.Command) *cobra.Command {
	order := directive.Order{Verb: verb}
	asJSON := order.Define(cmd.Flags())
	cmd.DisableFlagsInUseLine = true
	cmd.RunE = a.withGuard(func(cmd *cobra.Command, _ []string, guard *dhf.Guard) error {
		if err := order.Complete(cmd.Flags()); err != nil {
			return err
		}
		desk, shell, err := a.desk(cmd.Context(), guard)
		if err != nil {
			return err
		}
		streams := handoff.Streams{Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
		if *asJSON {
			streams.Stdout = streams.Stderr
		}
		// The receipt must be kept even if the output is piped into head.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		reply, err := desk.Command(cmd.Context(), shell, &order, streams)
		if err != nil && reply.Receipt == nil {
			return err
		}
		if err != nil {
			defer tell(cmd, "No receipt could be kept, so this run counts for nothing: "+err.Error())
		}
		return show(cmd, &reply, *asJSON)
	})
	return cmd
}

// desk returns the guard's side of stops and handoffs, and this shell as a party to it.
func (a *app) desk(ctx context.Context, guard *dhf.Guard) (*handoff.Desk, handoff.Party, error) {
	shell := handoff.Party{Session: a.session()}
	cfg, cfgErr := a.config()
	dir, dirErr := os.Getwd()
	status, err := guard.Status(ctx, shell.Session)
	if err = errors.Join(cfgErr, dirErr, err); err != nil {
		return nil, shell, err
	}
	shell.Dir, shell.Root, shell.Lane = realpath.Of(dir), status.Root, status.Lane
	shell.CLI, shell.Checks = shellword.Join(cfg.CLI), status.Checks
	if status.PhaseSource != gate.FromAgent {
		shell.Phase, shell.PhaseSource = status.Phase, status.PhaseSource
	}
	if status.PolicyError != "" {
		shell.PolicyErr = errors.New(status.PolicyError)
	}
	desk, err := handoff.New(handoff.Config{StateDir: cfg.StateDir, HasCLI: true, Record: func(ctx context.Context, r evidence.Record) error {
		_, err := evidence.Append(ctx, guard.Evidence(), r)
		return err
	}})
	return desk, shell, err
}

func (a *app) showReceipt(cmd *cobra.Command, reply *handoff.Reply, asJSON bool) error {
	receipt := reply.Receipt
	if receipt == nil {
		tell(cmd, handoff.Skipped)
		return nil
	}
	if asJSON {
		if err := printJSON(cmd, receipt); err != nil {
			return err
		}
	}
	tell(cmd, handoff.DescribeReceipt(receipt))
	if !reply.ForAgent && a.agentMark() != "" {
		tell(cmd, "No hook saw this command, so the receipt counts for no agent. Run it as a plain command in a tool call.")
	}
	if receipt.ExitCode != 0 {
		return exitCode(receipt.ExitCode)
	}
	return nil
}

// tell prints a line of ours apart from the checks' output.
func tell(cmd *cobra.Command, message string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "dhf: "+text.Line(message))
}

func showCheckpoint(cmd *cobra.Command, reply *handoff.Reply, asJSON bool) error {
	switch {
	case reply.Return:
		fmt.Fprintln(cmd.ErrOrStderr(), reply.Message)
		return exitCode(1)
	case asJSON:
		return printJSON(cmd, reply.Checkpoint)
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), handoff.Describe(reply.Checkpoint))
	return err
}
