package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/evidence"
)

func (a *app) logVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check that no record was edited, removed or reordered",
		Long: `Verify follows the chain of hashes through the whole log. It exits with 0 if the
chain is sound, and otherwise names the first fault and exits with 1.

The hashes have no key: whoever can write the log can compute them anew. To pin
the log as it is now, keep the last hash somewhere else.`,
		Args: operands(0),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withLog(func(cmd *cobra.Command, log *evidence.File, p *progress) error {
		audit, err := evidence.Verify(cmd.Context(), log)
		if err != nil {
			return err
		}
		if p.clear(); *asJSON {
			err = printJSON(cmd, audit)
		} else {
			printAudit(cmd, &audit)
		}
		return failUnless(audit.Fault == nil, err)
	})
	return cmd
}

func printAudit(cmd *cobra.Command, audit *evidence.Audit) {
	switch {
	case audit.Fault != nil:
		say(cmd, "The chain is broken: %s.", audit.Fault)
		return
	case audit.Records == 0:
		say(cmd, "The log has no records.")
	default:
		say(cmd, "The chain is sound. Records: %d. Last hash: %s", audit.Records, audit.Hash)
	}
	if audit.First > 1 {
		say(cmd, "The records before number %d were pruned.", audit.First)
	}
	if audit.Sealed > 0 {
		say(cmd, "Sealed lines: %d. See dhf log --event %s.", audit.Sealed, evidence.LogSeal)
	}
	if audit.Lost > 0 {
		say(cmd, "Records that were cut off the end after they were written, and are lost: %d.", audit.Lost)
	}
	if audit.Torn {
		say(cmd, "The last line is unfinished. If its writer is gone, the next one seals it.")
	}
}

func (a *app) logPrune() *cobra.Command {
	var before time.Time
	cmd := &cobra.Command{
		Use:     "prune --before TIME",
		Short:   "Delete old records (a person only)",
		Long:    "Prune is the only thing that deletes evidence. It records what it deleted, and the rest still verifies.",
		Example: "  dhf log prune --before 90d\n  dhf log prune --before 2030-01-01",
		Args:    operands(0),
		PreRunE: a.requirePerson,
	}
	timeFlag(cmd, &before, "before", "delete the records older than `TIME`")
	cmd.RunE = a.withLog(func(cmd *cobra.Command, log *evidence.File, p *progress) error {
		if before.IsZero() {
			return errors.New("say which records to delete, as in: dhf log prune --before 90d")
		}
		if err := confirm(cmd, "Delete the evidence of all workspaces from before "+clock(before)+"?"); err != nil {
			return err
		}
		deleted, err := log.Prune(cmd.Context(), before)
		if p.clear(); err == nil {
			say(cmd, "Records deleted: %d.", deleted)
		}
		return err
	})
	return cmd
}
