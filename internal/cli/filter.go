package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/suggest"
)

// filterFlags gives cmd the flags that select records.
func filterFlags(cmd *cobra.Command) *evidence.Filter {
	f := new(evidence.Filter)
	cmd.Flags().StringVar(&f.SessionID, "session", "", "only the agent session with this `ID`")
	cmd.Flags().StringVar(&f.Gate, "gate", "", "only what the gate with this `NAME` refused")
	cmd.Flags().BoolVar(&f.Shadow, "shadow", false, "only calls with a shadow finding, such as plan drift; --gate then names the shadow gate")
	choiceFlag(cmd, &f.Decision, "decision", "only this `DECISION`: allow, block, granted or denied",
		evidence.Allow, evidence.Block, evidence.Granted, evidence.Denied)
	choiceFlag(cmd, &f.RiskTier, "tier", "only this risk `TIER`: low, medium or high", gate.Low, gate.Medium, gate.High)
	choiceFlag(cmd, &f.Event, "event", "only this `EVENT`, such as handoff", evidence.Events()...)
	timeFlag(cmd, &f.Since, "since", "only from `TIME` on: an age such as 2h or 7d, a date, or a date and time")
	timeFlag(cmd, &f.Until, "until", "only before `TIME`")
	return f
}

func choiceFlag[S ~string](cmd *cobra.Command, value *S, name, usage string, choices ...S) {
	cmd.Flags().Func(name, usage, func(typed string) error {
		if *value = S(strings.ToLower(strings.TrimSpace(typed))); !slices.Contains(choices, *value) {
			return errors.New(suggest.Instead(*value, choices))
		}
		return nil
	})
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(completions(choices), cobra.ShellCompDirectiveNoFileComp))
}

func timeFlag(cmd *cobra.Command, value *time.Time, name, usage string) {
	cmd.Flags().Func(name, usage, func(typed string) (err error) {
		*value, err = parseTime(typed, time.Now())
		return err
	})
}

// parseTime reads an age, or a time that is in now's zone unless it names another.
func parseTime(typed string, now time.Time) (time.Time, error) {
	typed = strings.ToLower(strings.TrimSpace(typed))
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch typed {
	case "today":
		return midnight, nil
	case "yesterday":
		return midnight.AddDate(0, 0, -1), nil
	}
	if age, err := time.ParseDuration(typed); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		if n, err := strconv.ParseUint(strings.TrimSuffix(typed, unit), 10, 16); err == nil && strings.HasSuffix(typed, unit) {
			return now.AddDate(0, 0, -days*int(n)), nil
		}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.ToUpper(strings.Replace(typed, " ", "T", 1)), now.Location()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New(`use an age such as 30m, 2h or 7d, or today, 2030-01-31, "2030-01-31 14:00" or an RFC 3339 time`)
}
