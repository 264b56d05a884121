package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/tier"
)

func (a *app) policy() *cobra.Command {
	return parent("policy", "Check a policy, test it, or replay the log through it",
		a.policyCheck(), a.policyTest(), a.policyReplay(),
		&cobra.Command{
			Use:   "defaults",
			Short: "Print the default rules",
			Args:  operands(0),
			Run:   func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), tier.DefaultPolicy()) },
		},
		&cobra.Command{
			Use:   "schema",
			Short: "Print the JSON Schema of a policy, for editors",
			Args:  operands(0),
			RunE:  func(cmd *cobra.Command, _ []string) error { return printJSON(cmd, policy.Schema()) },
		},
	)
}

// workspace returns the hook's configuration, and this shell's session with its
// root and home resolved.
func (a *app) workspace() (dhf.Config, *session.View, error) {
	cfg, err := a.config()
	if err != nil {
		return cfg, nil, err
	}
	view, err := session.NewStore(cfg.StateDir).Peek(a.session())
	return cfg, view, err
}

type policyReport struct {
	OK     bool            `json:"ok"`
	Files  []string        `json:"files"`
	Digest string          `json:"digest,omitempty"`
	Faults yamlfile.Faults `json:"faults"`
}

func (a *app) policyCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find the mistakes in the owner's policy and this workspace's",
		Example: `  dhf policy check
  dhf policy check --policy draft.yaml`,
		Args: operands(0),
	}
	a.draftFlag(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, view, err := a.workspace()
		if err != nil {
			return err
		}
		report, err := checkPolicy(cfg.PolicyFile, view)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, report)
		} else {
			printPolicyReport(cmd, report)
		}
		return failUnless(report.OK, err)
	}
	return cmd
}

func checkPolicy(ownersFile string, view *session.View) (policyReport, error) {
	report := policyReport{Files: []string{}, Faults: yamlfile.Faults{}}
	note := func(err error) {
		faults, ok := errors.AsType[yamlfile.Faults](err)
		if !ok {
			faults = yamlfile.Faults{{Message: err.Error()}}
		}
		report.Faults = append(report.Faults, faults...)
	}
	set, err := policy.Load(policy.Source{File: ownersFile}, nil)
	if err != nil {
		// The repository's file may have faults of its own.
		note(err)
		if set, err = policy.Load(policy.Source{}, nil); err != nil {
			return report, err
		}
	}
	p, err := set.For(view.Root, view.Home)
	if err != nil {
		note(err)
	}
	if report.OK = len(report.Faults) == 0; report.OK {
		report.Files, report.Digest = append(report.Files, p.Files...), p.Digest
	}
	return report, nil
}

func printPolicyReport(cmd *cobra.Command, report policyReport) {
	for _, fault := range report.Faults {
		say(cmd, "%s", fault)
	}
	for _, file := range report.Files {
		say(cmd, "%s: ok", file)
	}
	if report.OK && len(report.Files) == 0 {
		say(cmd, "There is no policy file, so the defaults apply.")
	}
}

// failUnless ends a command that has printed its report, unless that gave err.
func failUnless(ok bool, err error) error {
	if err == nil && !ok {
		return exitCode(1)
	}
	return err
}
