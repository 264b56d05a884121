package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/directive"
)

func (a *app) plan() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plan",
		Short: "Show or freeze where the task means to write",
		Long: `A frozen plan lists where a task means to write, in globs relative to the root.
Later writes elsewhere are drift, which is recorded, and blocked only if the
policy enforces the plan.`,
		Example: "  dhf plan freeze 'src/retry/**' docs/retry.md\n  dhf plan",
		Args:    cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withGuard(func(cmd *cobra.Command, _ []string, guard *dhf.Guard) error {
		return a.showPlan(cmd, guard, *asJSON)
	})
	cmd.AddCommand(&cobra.Command{
		Use:   "freeze GLOB...",
		Short: "Freeze the plan",
		Long: `From an agent, freeze replaces the plan of its session. From a person in a
terminal, it adds to the plan of every session in the workspace.`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withGuard(a.freezePlan),
	}, &cobra.Command{
		Use:     "clear",
		Short:   "Clear what a person has added to the plan",
		Args:    operands(0),
		PreRunE: a.requirePerson,
		RunE: a.withGuard(func(cmd *cobra.Command, _ []string, guard *dhf.Guard) error {
			if err := guard.WidenPlan(cmd.Context(), a.session()); err != nil {
				return err
			}
			return a.showPlan(cmd, guard, false)
		}),
	})
	return cmd
}

func (a *app) freezePlan(cmd *cobra.Command, globs []string, guard *dhf.Guard) error {
	if err := directive.CheckPlan(globs); err != nil {
		return err
	}
	if a.requirePerson(cmd, nil) == nil {
		if err := guard.WidenPlan(cmd.Context(), a.session(), globs...); err != nil {
			return err
		}
	}
	// An agent's plan was frozen by the hook, when it saw this call.
	status, err := guard.Status(cmd.Context(), a.session())
	if err == nil && len(status.Plan.Frozen) == 0 {
		err = errors.New("no hook has frozen this plan: run the command as an agent's tool call, or in a person's terminal")
	}
	if err != nil {
		return err
	}
	return printPlan(cmd, status.Plan)
}

func (a *app) showPlan(cmd *cobra.Command, guard *dhf.Guard, asJSON bool) error {
	status, err := guard.Status(cmd.Context(), a.session())
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(cmd, status.Plan)
	}
	return printPlan(cmd, status.Plan)
}

func printPlan(cmd *cobra.Command, plan dhf.PlanStatus) error {
	t := newTable(cmd)
	planRows(t, plan)
	return t.Flush()
}

func planRows(t table, plan dhf.PlanStatus) {
	t.row("plan:", cmp.Or(strings.Join(plan.Frozen, " "), "none frozen"))
	t.row("governor:", plan.Mode+", production_status: "+plan.ProductionStatus)
	if plan.Drifts > 0 {
		t.row("drift:", fmt.Sprintf("%d of this session's calls, to %s", plan.Drifts, strings.Join(plan.Drifted, ", ")))
	}
}
