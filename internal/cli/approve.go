package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/approval"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/lane"
)

// callWidth is how much of a call a list shows, in bytes.
const callWidth = 80

func (a *app) approve() *cobra.Command {
	var terms lane.Terms
	cmd := &cobra.Command{
		Use:   "approve [ID]",
		Short: "Approve a call that waits for a person",
		Long: `Approve shows a blocked call and asks you to confirm. The agent may then send it
once, within 15 minutes. Without an ID, it lists the requests.`,
		Example: `  dhf approve 01JGK4V8Q6YB3N0D2XW5T7M9ZC
  dhf approve 01JGK4V8Q6YB3N0D2XW5T7M9ZC --for 8h --branch 'feature/**'`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeApprovals,
	}
	cmd.Flags().DurationVar(&terms.For, "for", 0, "let the approval last this long, for any number of calls")
	cmd.Flags().StringVar(&terms.Branch, "branch", "", "with --for, cover pushes to every branch that matches `GLOB`")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withGuard(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
		if len(args) == 0 {
			return listApprovals(cmd, guard, *asJSON)
		}
		if err := a.requirePerson(cmd, args); err != nil {
			return err
		}
		return grant(cmd, guard, args[0], terms)
	})
	return cmd
}

func (a *app) deny() *cobra.Command {
	return &cobra.Command{
		Use:               "deny ID",
		Short:             "Refuse a call that waits for a person, or revoke an approval",
		Example:           "  dhf deny 01JGK4V8Q6YB3N0D2XW5T7M9ZC",
		Args:              operands(1),
		ValidArgsFunction: a.completeApprovals,
		PreRunE:           a.refuseAgent,
		RunE: a.withGuard(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
			if err := guard.Deny(cmd.Context(), args[0]); err != nil {
				return err
			}
			say(cmd, "Denied. If the agent sends the call again, it is told so.")
			return nil
		}),
	}
}

func grant(cmd *cobra.Command, guard *dhf.Guard, id string, terms lane.Terms) error {
	all, err := guard.Approvals()
	if err != nil {
		return err
	}
	request, err := approval.Find(all, id)
	if err != nil {
		return err
	}
	if err := approval.CheckTerms(request, terms); err != nil {
		return err
	}
	say(cmd, "At %s, agent session %s asked to run this in %s:", clock(request.Requested), request.SessionID, request.Dir)
	fmt.Fprintf(cmd.OutOrStdout(), "\n%s\n\n", text.Block("  | ", request.Call))
	for _, subject := range request.Subjects {
		say(cmd, "To approve: %s", subject.Text)
	}
	if err := confirm(cmd, question(request, terms)); err != nil {
		return err
	}
	if err := guard.Approve(cmd.Context(), id, terms); err != nil {
		return err
	}
	say(cmd, "Approved. Tell the agent to send the call again.")
	return nil
}

// question spells out all that the terms grant.
func question(request lane.Approval, terms lane.Terms) string {
	if terms.For == 0 {
		return "Approve it once, within 15 minutes?"
	}
	what := "it"
	if terms.Branch != "" {
		what += ", for every branch that matches " + terms.Branch + ","
	}
	if slices.ContainsFunc(request.Subjects, func(s lane.Subject) bool { return s.Category == "" }) {
		what += " and every ordinary call of this session in the " + string(request.Lane) + " lane"
	}
	return fmt.Sprintf("Approve %s for %s?", what, terms.For)
}

func listApprovals(cmd *cobra.Command, guard *dhf.Guard, asJSON bool) error {
	all, err := guard.Approvals()
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(cmd, append([]lane.Approval{}, all...))
	case len(all) == 0:
		say(cmd, "No call waits for approval.")
		return nil
	}
	t := newTable(cmd)
	t.row("ID", "STATE", "UNTIL", "WORKSPACE", "CALL")
	for _, a := range all {
		t.row(a.ID, string(a.State), clock(a.Expires), a.Root, text.Cut(a.Call, callWidth))
	}
	return t.Flush()
}

func (a *app) completeApprovals(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	guard, err := hookenv.Guard(a.config)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	all, _ := guard.Approvals() // There is nowhere to report an error.
	var ids []cobra.Completion
	for _, request := range all {
		ids = append(ids, cobra.CompletionWithDesc(request.ID, string(request.State)+" "+text.Line(text.Cut(request.Call, callWidth))))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
