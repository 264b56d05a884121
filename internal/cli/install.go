package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/install"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/shellword"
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

var errNoHost = errors.New("found no agent host on PATH or in the home folder")

// eachHost visits the named hosts, or else those that are found. One host's
// failure does not keep the others from their turn.
func (a *app) eachHost(names []string, visit func(install.Site, *install.Host) error) error {
	site, err := a.site()
	if err != nil {
		return err
	}
	hosts := slices.DeleteFunc(install.Hosts(), func(host *install.Host) bool { return len(names) > 0 || !host.Found(site) })
	for _, name := range names {
		host, err := install.Named(name)
		if err != nil {
			return err
		}
		hosts = append(hosts, host)
	}
	if len(hosts) == 0 {
		return fmt.Errorf("%w; name one of: %s", errNoHost, strings.Join(install.Names(), ", "))
	}
	for _, host := range hosts {
		if failure := visit(site, host); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s was left as it is: %w", host.Name, failure))
		}
	}
	return err
}

func (a *app) site() (install.Site, error) {
	session := a.session()
	if !filepath.IsAbs(session.Home) {
		return install.Site{}, errors.New("HOME is not set to an absolute path")
	}
	dir, err := os.Getwd()
	if err != nil {
		return install.Site{}, err
	}
	dir = realpath.Of(dir)
	site := install.Site{Home: session.Home, Project: dir, Dir: dir, Getenv: session.Getenv, CLI: a.command()}
	if repo, ok := git.Find(site.Project); ok {
		site.Project = repo.Root
	}
	return site, nil
}

// command returns how this shell runs dhf.
func (a *app) command() string {
	cfg, _ := a.config() // A faulty environment is reported elsewhere.
	return shellword.Join(cmp.Or(cfg.CLI, "dhf"))
}

// hookBinary returns the absolute path to register: of custom, or else of dhf.
func hookBinary(custom string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	onPath, notOnPath := exec.LookPath("dhf")
	switch {
	case custom != "":
		return customBinary(custom, notOnPath == nil)
	case notOnPath == nil && realpath.Of(onPath) == realpath.Of(self):
		return onPath, nil // A package manager's link outlives the version that it leads to.
	case madeByGoRun(self):
		return "", errors.New(`this binary was made by "go run" and will not last, and a missing hook blocks every call: use "go install" or "go build"`)
	}
	return self, nil
}

// madeByGoRun reports whether path lies in the go command's work folder or its cache.
func madeByGoRun(path string) bool {
	return regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`).MatchString(filepath.ToSlash(path))
}

func customBinary(name string, dhfOnPath bool) (string, error) {
	binary, err := exec.LookPath(name)
	if err == nil {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return "", fmt.Errorf("--binary: %w", err)
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(realpath.Of(binary)), "dhf")); err != nil && !dhfOnPath {
		return "", errors.New("a custom hook tells agents to run dhf: put dhf on PATH, or beside the hook's binary")
	}
	return binary, nil
}
