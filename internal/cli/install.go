package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/internal/install"
	"github.com/dhfgate/dhf/internal/text"
)

// installFlags are the flags that install and uninstall share.
type installFlags struct{ project, dryRun bool }

func (f *installFlags) define(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.project, "project", false, "change this project's settings, not the user's")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show the changes, and make none")
}

func (f *installFlags) scope() install.Scope {
	if f.project {
		return install.Project
	}
	return install.User
}

func (a *app) install() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{
		Use:   "install [HOST...]",
		Short: "Put the agent hosts on this machine behind dhf",
		Long: `Install registers dhf's hook with each named host, or with all that it finds:
` + strings.Join(install.Names(), ", ") + `. All else in their settings stays as it is.`,
		Example: `  dhf install
  dhf install codex --project --dry-run
  dhf install --binary ./myhook`,
		ValidArgs: install.Names(),
		PreRunE:   a.refuseAgent,
	}
	flags.define(cmd)
	custom := cmd.Flags().String("binary", "", "register the custom hook binary at `PATH` in place of dhf")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		binary, err := hookBinary(*custom)
		if err != nil {
			return err
		}
		var checkups []checkup
		err = a.eachHost(args, func(site install.Site, host *install.Host) error {
			plan, err := host.Install(site, flags.scope(), binary)
			if err != nil {
				return err
			}
			if err := flags.apply(cmd, host, plan, "installed", "already installed"); err != nil || flags.dryRun {
				return err
			}
			_, findings := host.Audit(site)
			printFindings(cmd, findings)
			checkups = append(checkups, checkup{Findings: findings})
			return nil
		})
		if faults(checkups) > 0 {
			return errors.Join(err, errors.New("the hook will not work until each fault above is mended"))
		}
		return err
	}
	return cmd
}

func (a *app) uninstall() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{
		Use:       "uninstall [HOST...]",
		Short:     "Take dhf's hook out of the hosts' settings",
		Long:      "Uninstall takes back what install changed. The policy and the evidence stay.",
		Example:   "  dhf uninstall\n  dhf uninstall gemini --project",
		ValidArgs: install.Names(),
		PreRunE:   a.refuseAgent,
	}
	flags.define(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := a.eachHost(args, func(site install.Site, host *install.Host) error {
			plan, err := host.Uninstall(site, flags.scope())
			if err != nil {
				return err
			}
			return flags.apply(cmd, host, plan, "uninstalled", "not installed for this "+string(flags.scope()))
		})
		if errors.Is(err, errNoHost) {
			say(cmd, "Found no agent host, so there is nothing to uninstall.")
			return nil
		}
		return err
	}
	return cmd
}

// apply carries out plan, or shows it.
func (f *installFlags) apply(cmd *cobra.Command, host *install.Host, plan *install.Plan, done, needless string) error {
	switch {
	case len(plan.Edits) == 0:
		say(cmd, "%s: %s", host.Name, needless)
	case f.dryRun:
		say(cmd, "%s: would be %s, with these changes", host.Name, done)
		for _, edit := range plan.Edits {
			_, changes, _ := strings.Cut(string(diff.Diff(edit.Path, edit.Before, edit.Path, edit.After)), "\n")
			fmt.Fprintln(cmd.OutOrStdout(), text.Block("  ", changes))
		}
	default:
		if err := plan.Apply(); err != nil {
			return err
		}
		say(cmd, "%s: %s, from its next session on", host.Name, done)
		for _, edit := range plan.Edits {
			say(cmd, "  %s", edit)
		}
	}
	for _, note := range plan.Notes {
		say(cmd, "  %s", note)
	}
	return nil
}
