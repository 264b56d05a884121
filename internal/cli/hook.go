package cli

import (
	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf/hook"
	"github.com/dhfgate/dhf/internal/install"
)

// hook is here for help and completion. The command's main function serves a
// well-formed "dhf hook HOST" before any of this is built.
func (a *app) hook() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook HOST",
		Short: "Answer one event of an agent host",
		Long: `An agent host runs this for each event, which it writes to standard input. The hook
prints nothing when it has no objection. "dhf install" registers it.`,
		Example:   `  echo '{"tool_name":"Bash","tool_input":{"command":"git push"}}' | dhf hook claude-code`,
		ValidArgs: install.Names(),
	}
	// A hook that ends in the usual exit status of an error lets the call run.
	misuse := func(cmd *cobra.Command, _ error) error {
		cmd.PrintErrln("dhf: usage: dhf hook HOST < EVENT")
		return exitCode(2)
	}
	cmd.SetFlagErrorFunc(misuse)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return misuse(cmd, nil)
		}
		return exitCode(hook.Handler{Env: a.env}.Serve(cmd.Context(), args[0], cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()))
	}
	return cmd
}
