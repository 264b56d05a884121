package cli

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/report"
	"github.com/dhfgate/dhf/internal/text"
)

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write the evidence as one HTML page",
		Long: `Report writes a page that needs no other file and no network: the flow with its
counts, decisions over time, what blocks most, plan drift, and a list to search.
Without --output it goes to standard output or, if that is a terminal, to a
temporary file.`,
		Example: "  dhf report -o report.html\n  dhf report --since 7d > week.html\n  dhf report --json",
		Args:    operands(0),
	}
	filter := filterFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "", "write to `FILE`")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withLog(func(cmd *cobra.Command, log *evidence.File, p *progress) error {
		r, err := report.Build(log.Lines(cmd.Context(), *filter, evidence.Span{}))
		if err != nil {
			return err
		}
		p.clear()
		r.Selection = selection(cmd, filter)
		write, out := r.WriteHTML, cmd.OutOrStdout()
		if *asJSON {
			write = r.WriteJSON
		}
		var file *os.File
		switch {
		case *path != "" && *path != "-":
			file, err = createPrivate(*path)
		case !*asJSON && isTerminal(out):
			file, err = os.CreateTemp("", "dhf-report-*.html")
		default:
			return write(out)
		}
		if err != nil {
			return err
		}
		return writeReport(cmd, file, write)
	})
	return cmd
}

// createPrivate is os.Create for the owner alone, also in place of a file that
// others could read.
func createPrivate(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if err := os.Chmod(path, disk.FileMode); err != nil {
			return nil, err
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, disk.FileMode)
}

func writeReport(cmd *cobra.Command, file *os.File, write func(io.Writer) error) error {
	if err := errors.Join(write(file), file.Close()); err != nil {
		return err
	}
	say(cmd, "Wrote %s", file.Name())
	return nil
}

// selection describes f by its flags, with ages turned into times.
func selection(cmd *cobra.Command, f *evidence.Filter) string {
	values := map[string]string{
		"session": f.SessionID, "event": string(f.Event), "decision": string(f.Decision), "gate": f.Gate,
		"tier": string(f.RiskTier), "shadow": "findings", "since": clock(f.Since), "until": clock(f.Until),
	}
	var parts []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if value, ok := values[flag.Name]; ok {
			parts = append(parts, flag.Name+" "+text.Line(value))
		}
	})
	return strings.Join(parts, ", ")
}
