package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/install"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/state"
)

// A checkup is what doctor found about dhf itself or about one host.
type checkup struct {
	Subject    string            `json:"subject"`
	Findings   []install.Finding `json:"findings"`
	Unreported []string          `json:"unreported,omitempty"`
}

func (a *app) doctor() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor [HOST...]",
		Short: "Check that the hosts' hooks, the policy and the state work",
		Long: `Doctor fires each registered hook with a call that must be blocked, and checks the
policy, the state and whatever turns hooks off. It names the fix for each fault,
and exits with status 1 if there is one.`,
		Example:   "  dhf doctor\n  dhf doctor codex --json",
		ValidArgs: install.Names(),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		checkups, err := a.examine(cmd, args)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, checkups)
		} else {
			printCheckups(cmd, checkups)
		}
		if err == nil && faults(checkups) > 0 {
			return exitCode(1)
		}
		return err
	}
	return cmd
}

func (a *app) examine(cmd *cobra.Command, names []string) ([]checkup, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	checkups, guarded := []checkup{{Subject: "dhf", Findings: a.examineGuard(cmd)}}, false
	err = a.eachHost(names, func(site install.Site, host *install.Host) error {
		registered, findings := host.Audit(site)
		c := checkup{Subject: host.Name, Findings: append(host.Fire(cmd.Context(), site, a.env, self), findings...)}
		if registered {
			guarded, c.Unreported = true, host.Unreported
		} else {
			// A host may be left out on purpose, unless it is the one that was asked about.
			missing := install.Finding{Status: install.Note, Text: "not guarded", Fix: "Run `" + site.CLI + " install " + host.Name + "`."}
			if len(names) > 0 {
				missing.Status = install.Fault
			}
			c.Findings = append(c.Findings, missing)
		}
		checkups = append(checkups, c)
		return nil
	})
	if err != nil && !errors.Is(err, errNoHost) {
		return nil, err
	}
	if !guarded && len(names) == 0 {
		unguarded := install.Finding{Status: install.Fault, Text: "no agent host is guarded", Fix: "Run `" + a.command() + " install`."}
		checkups[0].Findings = append(checkups[0].Findings, unguarded)
	}
	return checkups, nil
}

func (a *app) examineGuard(cmd *cobra.Command) []install.Finding {
	cfg, err := a.config()
	if err != nil {
		return []install.Finding{findingOf(err, "", "Correct the environment.")}
	}
	guard, err := dhf.New(cfg)
	if guard == nil {
		return []install.Finding{findingOf(err, "", "Correct the environment.")}
	}
	// The preview loads all that a call here would: the project's policy and the workspace's state.
	outcome := guard.Preview(cmd.Context(), gate.Call{Session: a.session(), Command: "true"})
	if err == nil {
		err = outcome.Err
	}
	fix := "Mend what the message names."
	if refusals := outcome.Answers.Refusals(); len(refusals) > 0 && refusals[0].Gate == "policy" {
		fix = "Mend the policy; `" + a.command() + " policy check` checks it."
	}
	return []install.Finding{findingOf(err, "the policy loads", fix), a.examineState(cfg.StateDir)}
}

func (a *app) examineState(dir string) install.Finding {
	err := checkWritable(dir)
	if mark := a.agentMark(); err != nil && mark != "" {
		return install.Finding{Status: install.Note, Text: "an agent's shell cannot write " + dir + ", which is as it should be in a sandbox"}
	} else if err != nil {
		return findingOf(fmt.Errorf("the state cannot be written, so every call is blocked: %w", err), "",
			"Make "+dir+" a folder that you can write, on a disk with room, or set DHF_HOME.")
	}
	if err := state.Audit(dir); err != nil {
		return findingOf(err, "", "Restore or delete what the message names.")
	}
	const others = 0o077
	if info, statErr := os.Stat(dir); statErr == nil && runtime.GOOS != "windows" && info.Mode().Perm()&others != 0 {
		err = fmt.Errorf("other users can open the state in %s", dir)
	}
	return findingOf(err, "the state in "+dir+" can be written, and is private", "Run `"+shellword.Join("chmod", "700", dir)+"`.")
}

// checkWritable writes a file in dir and in each of its folders, and removes it again.
func checkWritable(dir string) error {
	dirs := []string{dir}
	entries, _ := os.ReadDir(dir) // The write reports what is wrong.
	for _, entry := range entries {
		if entry.IsDir() || entry.Name() == state.EvidenceFolder {
			dirs = append(dirs, filepath.Join(dir, entry.Name()))
		}
	}
	for _, dir := range dirs {
		probe := filepath.Join(dir, ".doctor")
		if err := (disk.Writer{}).Replace(probe, []byte("probe\n")); err != nil {
			return err
		}
		if err := os.Remove(probe); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func findingOf(err error, good, fix string) install.Finding {
	if err != nil {
		return install.Finding{Status: install.Fault, Text: err.Error(), Fix: fix}
	}
	return install.Finding{Status: install.OK, Text: good}
}

func faults(checkups []checkup) int {
	count := 0
	for _, c := range checkups {
		for _, finding := range c.Findings {
			if finding.Status == install.Fault {
				count++
			}
		}
	}
	return count
}

func printCheckups(cmd *cobra.Command, checkups []checkup) {
	for _, c := range checkups {
		say(cmd, "%s", c.Subject)
		printFindings(cmd, c.Findings)
		for _, gap := range c.Unreported {
			say(cmd, "  note   it does not report %s", gap)
		}
	}
	say(cmd, "Faults: %d", faults(checkups))
}

func printFindings(cmd *cobra.Command, findings []install.Finding) {
	for _, finding := range findings {
		say(cmd, "  %-6s %s", finding.Status, finding.Text)
		if finding.Fix != "" {
			say(cmd, "         %s", finding.Fix)
		}
	}
}
