// Package cli is the dhf command line. Each command has a file of its own.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/internal/text"
)

// The groups of the help page.
const (
	forAnyone = "anyone"
	forPeople = "people"
)

// An exitCode ends a command that has already said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// Run runs the command line args in the environment env, and returns its exit code.
func Run(args, env []string) int {
	root := newRoot(&app{env: env})
	root.SetArgs(args)
	err := root.Execute()
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(code)
	}
	fmt.Fprintln(os.Stderr, "dhf: "+text.Block("", err.Error()))
	return 1
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "dhf",
		Short: "Decide whether an AI agent's tool call may run",
		Long: `dhf puts each tool call of an AI agent through five gates (lane, phase,
capability, scope and risk tier), records the answer, and sends unverified work back.`,
		Example: `  dhf install                      protect the agents on this machine
  dhf explain 'git reset --hard'   see how a command would be judged
  dhf status                       see where this workspace stands`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	group(root, forAnyone, "For anyone, in any phase and lane:",
		a.explain(),
		a.status(),
		a.declare(),
		a.verify(),
		a.handoff(),
		a.resume(),
		a.plan(),
		a.log(),
		a.report(),
		a.policy(),
		a.doctor(),
	)
	group(root, forPeople, "For a person only:",
		a.install(),
		a.uninstall(),
		a.approve(),
		a.deny(),
		a.phase(),
		a.lane(),
	)
	root.AddCommand(a.hook(), versionCommand())
	return root
}

func group(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, command := range commands {
		command.GroupID = id
		root.AddCommand(command)
	}
}

// parent returns a command that only holds others, and fails on a word that is none of them.
func parent(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

// operands accepts n operands, and otherwise shows how the command is used.
func operands(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

func completions[S ~string](values []S) []cobra.Completion {
	words := make([]cobra.Completion, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return words
}
