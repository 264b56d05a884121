package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/report"
	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/internal/text"
)

func (a *app) log() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show what was allowed and refused",
		Long: `Log prints the evidence of all workspaces, oldest first. With --json it prints
whole records, one a line.`,
		Example: `  dhf log -n 20
  dhf log --decision block --since 2h
  dhf log --shadow --gate plan          plan drift
  dhf log --follow --json`,
		Args: cobra.NoArgs,
	}
	var span evidence.Span
	filter := filterFlags(cmd)
	cmd.Flags().IntVarP(&span.Last, "last", "n", 0, "start at the last `N` matching records (default all, or 10 with --follow)")
	cmd.Flags().BoolVarP(&span.Follow, "follow", "f", false, "wait for new records")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withLog(func(cmd *cobra.Command, log *evidence.File, p *progress) error {
		if cmd.Flags().Changed("last") && span.Last < 1 {
			return errors.New("--last takes a number from 1 on")
		}
		if span.Follow && filter.Since.IsZero() {
			span.Last = cmp.Or(span.Last, 10)
		}
		out := bufio.NewWriterSize(p.sharing(cmd.OutOrStdout()), 64<<10)
		show := recordPrinter(out, *asJSON)
		found := false
		for line, err := range log.Lines(cmd.Context(), *filter, span) {
			if err == nil {
				found, err = true, show(line)
			}
			if err != nil || span.Follow {
				if err := cmp.Or(out.Flush(), err); err != nil {
					return err
				}
			}
		}
		if !found && !*asJSON {
			fmt.Fprintln(p.sharing(cmd.ErrOrStderr()), "No records.")
		}
		return out.Flush()
	})
	cmd.AddCommand(a.logVerify(), a.logPrune())
	return cmd
}

// evidence returns the log that the hook writes in this environment.
func (a *app) evidence() (*evidence.File, error) {
	places, err := hookenv.Find(a.env)
	return evidence.NewFile(filepath.Join(places.StateDir, state.EvidenceFolder)), err
}

// withLog adapts a command that reads the evidence to cobra's RunE. It needs no
// policy, and so also works under a broken one.
func (a *app) withLog(run func(*cobra.Command, *evidence.File, *progress) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		log, err := a.evidence()
		if err != nil {
			return err
		}
		p := newProgress(cmd.ErrOrStderr())
		defer p.clear()
		log.Progress = p.update
		return run(cmd, log, p)
	}
}

func recordPrinter(out *bufio.Writer, asJSON bool) func(line []byte) error {
	if asJSON {
		return func(line []byte) error {
			_, err := inertJSON{out}.Write(line)
			return cmp.Or(err, out.WriteByte('\n'))
		}
	}
	var heading string
	return func(line []byte) error {
		r, err := evidence.Parse(line)
		if err != nil {
			_, err = out.WriteString("  A record cannot be read: run dhf log verify.\n")
			return err
		}
		row := report.Describe(&r)
		if next := sessionHeading(&row); next != heading {
			heading = next
			fmt.Fprintln(out, heading)
		}
		_, err = out.WriteString(formatRow(&row))
		return err
	}
}

func sessionHeading(row *report.Row) string {
	heading := "no session"
	if row.Session != "" {
		heading = "session " + row.Session
	}
	if row.Root != "" {
		heading += " in " + row.Root
	}
	return heading
}

func formatRow(row *report.Row) string {
	const width = 400
	var b strings.Builder
	fmt.Fprintf(&b, "  %s  %-10s  %-6s  %s\n", row.Time.Local().Format(time.DateTime), row.Outcome, row.Tier, text.Cut(row.Subject, width))
	detail := func(label, s string) { b.WriteString("      " + label + text.Cut(s, width) + "\n") }
	if row.Reason != "" && row.Gate != "" {
		detail(row.Gate+": ", row.Reason)
	} else if row.Reason != "" {
		detail("", row.Reason)
	}
	for _, finding := range row.Shadow {
		detail("shadow ", finding)
	}
	return b.String()
}
