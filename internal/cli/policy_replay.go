package cli

import (
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/replay"
	"github.com/dhfgate/dhf/internal/text"
)

func (a *app) policyReplay() *cobra.Command {
	var run replay.Replay
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Show what a draft policy would change about the recorded calls",
		Long: `Replay judges the effects in the log again, by the draft or else by the policy in
force, and lists the calls whose verdict (allow, approval or block) would change.`,
		Example: "  dhf policy replay --policy draft.yaml --since 7d",
		Args:    operands(0),
	}
	cmd.Flags().IntVar(&run.Examples, "examples", 3, "show up to `N` calls for each kind of change")
	filter := filterFlags(cmd)
	a.draftFlag(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withLog(func(cmd *cobra.Command, log *evidence.File, p *progress) error {
		if err := a.prepareReplay(&run); err != nil {
			return err
		}
		report, err := run.Run(cmd.Context(), log.Lines(cmd.Context(), *filter, evidence.Span{}))
		if err != nil {
			return err
		}
		p.clear()
		if *asJSON {
			return printJSON(cmd, report)
		}
		printReplay(cmd, report)
		return nil
	})
	return cmd
}

func (a *app) prepareReplay(run *replay.Replay) error {
	draft, view, err := a.workspace()
	inForce, otherErr := (&app{env: a.env}).config()
	if err := errors.Join(err, otherErr); err != nil {
		return err
	}
	run.Home = view.Home
	if run.Draft, err = policy.Load(policy.Source{File: draft.PolicyFile}, nil); err != nil {
		return err
	}
	if run.Current, err = policy.Load(policy.Source{File: inForce.PolicyFile}, nil); err != nil {
		run.Current = run.Draft // The draft may be what mends it.
	}
	return nil
}

func printReplay(cmd *cobra.Command, report *replay.Report) {
	for _, group := range report.Groups {
		cause := "gate " + group.Gate
		if group.Rule != "" {
			cause += ", rule " + group.Rule
		}
		say(cmd, "%s -> %s: %d (%s)", group.From, group.To, group.Count, cause)
		for _, example := range group.Examples {
			say(cmd, "    %s  %s", clock(example.Time), text.Cut(example.Call, 120))
		}
	}
	say(cmd, "%d of %d calls would change.", report.Changed, report.Replayed)
	for _, why := range slices.Sorted(maps.Keys(report.Skipped)) {
		say(cmd, "Left out: %d where %s.", report.Skipped[why], why)
	}
	say(cmd, "")
	for _, limit := range report.Limits {
		say(cmd, "%s", limit)
	}
}
