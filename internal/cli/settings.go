package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

func (a *app) phase() *cobra.Command {
	var ttl time.Duration
	set := &cobra.Command{
		Use:       "set PHASE",
		Short:     "Set the phase, over any that an agent declares",
		Example:   "  dhf phase set ship --ttl 1h",
		Args:      operands(1),
		ValidArgs: completions(phase.All()),
		PreRunE:   a.requirePerson,
		RunE: a.setting(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
			p, err := phase.Parse(args[0])
			if err != nil {
				return err
			}
			return guard.SetPhase(cmd.Context(), a.session(), p, ttl)
		}),
	}
	set.Flags().DurationVar(&ttl, "ttl", 0, "how long the phase lasts (default: until it is changed)")
	return parent("phase", "Set or clear the phase of this workspace", set, &cobra.Command{
		Use:     "clear",
		Short:   "Leave the phase to the agent's declarations",
		Args:    operands(0),
		PreRunE: a.requirePerson,
		RunE: a.setting(func(cmd *cobra.Command, _ []string, guard *dhf.Guard) error {
			return guard.SetPhase(cmd.Context(), a.session(), "", 0)
		}),
	})
}

func (a *app) lane() *cobra.Command {
	return parent("lane", "Set the lane of this workspace", &cobra.Command{
		Use:       "set LANE",
		Short:     "Set the lane: local_dev, operator_live_demo or customer_or_production",
		Long:      "In the customer_or_production lane, every call of an agent needs a person's approval.",
		Example:   "  dhf lane set customer_or_production",
		Args:      operands(1),
		ValidArgs: completions(lane.All()),
		PreRunE: func(cmd *cobra.Command, args []string) error {
			// The strictest lane grants nothing, so a script may set it.
			if l, _ := lane.Parse(args[0]); l == lane.CustomerOrProduction {
				return a.refuseAgent(cmd, args)
			}
			return a.requirePerson(cmd, args)
		},
		RunE: a.setting(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
			return guard.SetLane(cmd.Context(), a.session(), gate.Lane(args[0]))
		}),
	})
}

// setting adapts a change of a setting to cobra's RunE. It then shows what is
// in force, which differs from the setting where the environment overrules it.
func (a *app) setting(change func(*cobra.Command, []string, *dhf.Guard) error) func(*cobra.Command, []string) error {
	return a.withGuard(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
		if err := change(cmd, args, guard); err != nil {
			return err
		}
		status, err := guard.Status(cmd.Context(), a.session())
		if err == nil {
			say(cmd, "In %s the lane is %s, and the phase is %s.", status.Root, status.Lane, describePhase(&status))
		}
		return err
	})
}
