package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/internal/yamlfile"
)

type caseResult struct {
	File   string      `json:"file"`
	Line   int         `json:"line"`
	Name   string      `json:"name"`
	Passed bool        `json:"passed"`
	Want   dhf.Verdict `json:"want"`
	Got    dhf.Verdict `json:"got,omitempty"`
	Error  string      `json:"error,omitempty"`
}

type caseReport struct {
	Passed int          `json:"passed"`
	Failed int          `json:"failed"`
	Cases  []caseResult `json:"cases"`
}

func (a *app) policyTest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test FILE...",
		Short: "Try the policy on the cases in YAML files",
		Long: `Test judges each case in a throw-away home and git repository, under the owner's
policy and this workspace's. It runs and records nothing. A file looks like this:

  cases:
    - command: git push origin fix/login
      want: approval            # allow, approval or block
    - command: git checkout -- app.go
      committed: {app.go: old}
      files: {app.go: edited}
      want: block`,
		Example: "  dhf policy test --policy draft.yaml cases.yaml",
		Args:    cobra.MinimumNArgs(1),
	}
	a.draftFlag(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		bench, err := a.caseBench()
		if err != nil {
			return err
		}
		var report caseReport
		for _, file := range files {
			if err := bench.run(cmd.Context(), file, &report); err != nil {
				return err
			}
		}
		if *asJSON {
			err = printJSON(cmd, report)
		} else {
			printCaseReport(cmd, report)
		}
		return failUnless(report.Failed == 0, err)
	}
	return cmd
}

// A caseBench tries cases in the likeness of this workspace: at the same place
// in the home, so that the owner's sections apply, and with the same policy.
type caseBench struct {
	guard     *dhf.Guard
	root      string
	committed map[string]string
}

func (a *app) caseBench() (*caseBench, error) {
	cfg, view, err := a.workspace()
	if err != nil {
		return nil, err
	}
	if report, err := checkPolicy(cfg.PolicyFile, view); err != nil {
		return nil, err
	} else if !report.OK {
		return nil, report.Faults
	}
	bench := &caseBench{committed: map[string]string{}}
	if rest, inHome := realpath.Below(view.Home, view.Root); inHome && rest != "" {
		bench.root = "~/" + filepath.ToSlash(rest)
	}
	if path, err := policy.Find(filepath.Join(view.Root, ".dhf")); err != nil {
		return nil, err
	} else if path != "" {
		data, err := disk.Read(path, yamlfile.MaxSize)
		if err != nil {
			return nil, err
		}
		bench.committed[".dhf/policy.yaml"] = string(data)
	}
	bench.guard, err = dhf.New(dhf.Config{PolicyFile: cfg.PolicyFile})
	return bench, err
}

func (b *caseBench) run(ctx context.Context, path string, report *caseReport) error {
	data, err := disk.Read(path, yamlfile.MaxSize)
	if err != nil {
		return err
	}
	var content struct {
		Cases   []dhf.Case
		Version *int
	}
	file, err := yamlfile.Parse(path, data, &content)
	switch {
	case err != nil:
		return err
	case content.Version != nil && *content.Version != 1:
		return fmt.Errorf("%s: this dhf reads version 1 of a file of cases, not %d", path, *content.Version)
	case len(content.Cases) == 0:
		return fmt.Errorf(`%s: it has nothing under "cases"`, path)
	}
	for i, c := range content.Cases {
		result := b.try(ctx, c)
		result.File, result.Line = path, file.At("cases", i).Line
		if report.Cases = append(report.Cases, result); result.Passed {
			report.Passed++
		} else {
			report.Failed++
		}
	}
	return nil
}

func (b *caseBench) try(ctx context.Context, c dhf.Case) caseResult {
	committed := maps.Clone(b.committed)
	maps.Copy(committed, c.Committed)
	c.Committed, c.Root, c.Want = committed, cmp.Or(c.Root, b.root), dhf.Verdict(strings.ToLower(string(c.Want)))

	out, err := b.guard.Try(ctx, c)
	result := caseResult{Name: cmp.Or(c.Name, c.Command, c.Tool), Passed: err == nil, Want: c.Want}
	if out.Request != nil {
		result.Got = out.Verdict()
	}
	if err != nil {
		result.Error = err.Error()
	}
	return result
}

func printCaseReport(cmd *cobra.Command, report caseReport) {
	for _, result := range report.Cases {
		if !result.Passed {
			say(cmd, "%s:%d: FAIL %s", result.File, result.Line, result.Name)
			fmt.Fprintln(cmd.OutOrStdout(), text.Block("    ", result.Error))
		}
	}
	say(cmd, "%d passed, %d failed.", report.Passed, report.Failed)
}
