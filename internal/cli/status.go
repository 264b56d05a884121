package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/text"
)

func (a *app) status() *cobra.Command {
	var id string
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the lane, phase, plan and open requests of this workspace",
		Long: `Status reports on the agent session that runs it or, in a person's shell, on the
one that last started in this workspace.`,
		Example: "  dhf status\n  dhf status --json",
		Args:    operands(0),
	}
	cmd.Flags().StringVar(&id, "session", "", "report on the agent session with this `ID`")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withGuard(func(cmd *cobra.Command, _ []string, guard *dhf.Guard) error {
		session := a.session()
		session.ID = cmp.Or(id, session.ID)
		status, err := guard.Status(cmd.Context(), session)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, status)
		}
		return printStatus(cmd, &status)
	})
	return cmd
}

func printStatus(cmd *cobra.Command, s *dhf.Status) error {
	t := newTable(cmd)
	t.row("root:", s.Root)
	t.row("session:", cmp.Or(s.SessionID, "none yet"))
	t.row("lane:", string(s.Lane))
	t.row("phase:", describePhase(s))
	if s.PolicyError != "" {
		t.row("policy:", "broken, so every call is blocked")
		for line := range strings.Lines(s.PolicyError) {
			t.row("", strings.TrimSpace(line))
		}
	} else {
		t.row("may:", strings.Join(completions(s.Capabilities), ", "))
		t.row("policy:", s.PolicyDigest)
	}
	planRows(t, s.Plan)
	for _, approval := range s.Approvals {
		t.row(string(approval.State)+":", approval.ID+"  "+text.Cut(approval.Call, callWidth))
	}
	handoffRows(t, s)
	return t.Flush()
}

func describePhase(s *dhf.Status) string {
	if s.Phase == "" {
		return "none, so read-only"
	}
	description := fmt.Sprintf("%s, set by the %s", s.Phase, s.PhaseSource)
	if !s.PhaseExpires.IsZero() {
		description += " until " + clock(s.PhaseExpires)
	}
	return description
}

// handoffRows adds the checks, the unverified stops and the latest checkpoint to a status.
func handoffRows(t table, s *dhf.Status) {
	for _, check := range s.Checks {
		t.row("verify:", check)
	}
	for _, stop := range s.Unverified {
		t.row("unverified:", fmt.Sprintf("%s, since session %s stopped at %s", stop.Dir, stop.SessionID, clock(stop.Time)))
		t.row("", stop.Reason)
	}
	latest := s.Checkpoint
	if latest == nil {
		return
	}
	t.row("checkpoint:", latest.ID+" of "+clock(latest.Time))
	if latest.Successor != "" {
		t.row("successor:", latest.Successor)
	}
	if latest.NextTask != "" {
		t.row("next task:", latest.NextTask)
	}
}
