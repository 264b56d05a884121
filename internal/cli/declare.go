package cli

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/phase"
)

func (a *app) declare() *cobra.Command {
	var declaration gate.Declaration
	cmd := &cobra.Command{
		Use:   "declare PHASE --reason TEXT",
		Short: "Declare, as an agent, the phase that you work in",
		Long: `An agent declares its phase to leave read-only mode. The declaration holds for its
session and subagents, unless the owner has set a phase. It is never ship.

The hook applies the declaration when it sees the call, so the command also works
in a sandbox. A person uses "dhf phase set" instead.`,
		Example:   "  dhf declare development --reason 'fix the flaky retry test'",
		Args:      operands(1),
		ValidArgs: completions(slices.DeleteFunc(phase.All(), func(p gate.Phase) bool { return p == phase.Ship })),
	}
	directive.DeclareFlags(cmd.Flags(), &declaration)
	cmd.RunE = a.withGuard(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
		declaration.Phase = gate.Phase(args[0])
		wanted, err := phase.Declare(time.Now(), declaration)
		if err != nil {
			return err
		}
		status, err := guard.Status(cmd.Context(), a.session())
		if err != nil {
			return err
		}
		return reportDeclaration(cmd, &status, wanted)
	})
	return cmd
}

// reportDeclaration says what the hook made of the declaration.
func reportDeclaration(cmd *cobra.Command, status *dhf.Status, wanted phase.Setting) error {
	// The reason may differ, since the hook cannot know what a substitution prints.
	i := slices.IndexFunc(status.Declarations, func(s phase.Setting) bool {
		return s.Phase == wanted.Phase && (s.Reason == secret.Redact(wanted.Reason) || wanted.Expires.Sub(s.Expires).Abs() < time.Minute)
	})
	switch {
	case status.PhaseSource == gate.FromHarness || status.PhaseSource == gate.FromOwner:
		say(cmd, "The phase stays %s. A declaration counts only where none is set.", describePhase(status))
	case i < 0:
		return errors.New(`no hook has applied this declaration: it takes effect only as a plain command in an agent's tool call. A person sets the phase with "dhf phase set"`)
	default:
		say(cmd, "The phase is %s until %s.", wanted.Phase, clock(status.Declarations[i].Expires))
	}
	return nil
}
