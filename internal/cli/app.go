package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/shellword"
)

// An app is what the commands share.
type app struct {
	env []string
	// draft is the file of --policy, which stands in for the owner's policy.
	draft string
}

// config returns the configuration that the hook has in this environment.
func (a *app) config() (dhf.Config, error) {
	return hookenv.Config(a.env, dhf.Config{PolicyFile: a.draft})
}

// withGuard adapts a command that needs the guard to cobra's RunE.
func (a *app) withGuard(run func(cmd *cobra.Command, args []string, guard *dhf.Guard) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		guard, err := hookenv.Guard(a.config)
		if err != nil {
			return err
		}
		return run(cmd, args, guard)
	}
}

func (a *app) draftFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.draft, "policy", "", "use the draft policy in `FILE` in place of the owner's")
}

// session returns the session that the command runs in. Its ID is empty in a
// person's shell, and under a host that does not tell its shell.
func (a *app) session() gate.Session {
	s := hookenv.Session(a.env)
	if name := a.firstSet("CLAUDE_CODE_SESSION_ID", "CODEX_SESSION_ID", "COPILOT_AGENT_SESSION_ID"); name != "" {
		s.ID = s.Getenv(name)
	}
	return s
}

// agentMark returns the variable by which a host marks this shell as an agent's, or "".
func (a *app) agentMark() string {
	return a.firstSet("CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CODEX_SESSION_ID", "CODEX_THREAD_ID",
		"GEMINI_CLI", "COPILOT_CLI", "COPILOT_AGENT_SESSION_ID")
}

func (a *app) firstSet(names ...string) string {
	s := gate.Session{Env: a.env}
	for _, name := range names {
		if s.Getenv(name) != "" {
			return name
		}
	}
	return ""
}

// refuseAgent is a PreRunE for commands that are not for agents. The guard
// blocks those too; this also holds for one started by code that it cannot see into.
func (a *app) refuseAgent(cmd *cobra.Command, _ []string) error {
	if mark := a.agentMark(); mark != "" {
		return fmt.Errorf("only a person may run %s, and %s marks this shell as an agent's; use a terminal of your own", cmd.CommandPath(), mark)
	}
	return nil
}

// requirePerson is a PreRunE for commands that grant something.
func (a *app) requirePerson(cmd *cobra.Command, args []string) error {
	if err := a.refuseAgent(cmd, args); err != nil {
		return err
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return fmt.Errorf("only a person may run %s, and standard input is not a terminal", cmd.CommandPath())
	}
	return nil
}

// command returns how this shell runs dhf.
func (a *app) command() string {
	cfg, _ := a.config() // A faulty environment is reported elsewhere.
	return shellword.Join(cmp.Or(cfg.CLI, "dhf"))
}
