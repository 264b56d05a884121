package dhf

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/transition"
)

// Config sets up a [Guard]. The zero value gives the default policy and gates,
// and keeps everything in memory.
type Config struct {
	// Policy is the owner's policy as YAML text, which adds to the default one.
	Policy string
	// PolicyFile names a file that holds the owner's policy, in place of Policy.
	// It is read once, and the agent may not change it.
	PolicyFile string
	// StateDir is the folder for sessions, approvals and the default stores.
	// Processes may share it, and the agent may not change it.
	StateDir string

	// Evidence receives a record of every decision, in place of the default store.
	Evidence evidence.Store
	// Transitions keeps successors and checkpoints, in place of the default store.
	Transitions transition.Store
	// Authorizer asks a person while the call waits. Without one, the call is
	// blocked, and leaves a request for [Guard.Approve].
	Authorizer lane.Authorizer
	// Logger, if set, is told of each record that is stored as evidence.
	Logger *slog.Logger

	// Tools describes the harness's own tools, by name: see [effect.Describe].
	// A tool that nobody describes is taken to run code, use the network and write.
	// The policy's entry for the very name of a tool wins over its description here.
	Tools map[string]effect.ToolFunc
	// Gates edits the default call chain, as in
	//
	//	func(c gate.Chain) gate.Chain { return c.Add("freeze", myGate) }
	Gates func(gate.Chain) gate.Chain
	// StopGates edits the default stop chain in the same way.
	StopGates func(gate.Chain) gate.Chain
	// VerifyWith returns the command that runs one check, argv, in dir, with no
	// more rights than the agent's tools have: [NoSandbox], or a way into their
	// sandbox. Without it, [Guard.Intercept] runs no check for an agent.
	VerifyWith func(dir string, argv []string) []string
	// Protected lists more paths that the agent may not change: absolute, or
	// relative to each session's root.
	Protected []string
	// CLI is the name or path of a dhf command that shares StateDir, if there is
	// one. Without it, remedies say "dhf" to the agent, and name no command for a person.
	CLI string
}

// NoSandbox is the [Config.VerifyWith] of a harness whose tools run with its own rights.
func NoSandbox(_ string, argv []string) []string { return argv }

func (cfg Config) withDefaults() (Config, error) {
	if cfg.Policy != "" && cfg.PolicyFile != "" {
		return cfg, errors.New("dhf: set Config.Policy or Config.PolicyFile, not both")
	}
	cfg.CLI = cmp.Or(cfg.CLI, "dhf")
	cfg.Protected = slices.Clone(cfg.Protected)
	for _, path := range []*string{&cfg.StateDir, &cfg.PolicyFile} {
		if *path == "" {
			continue
		}
		var err error
		if *path, err = filepath.Abs(*path); err != nil {
			return cfg, fmt.Errorf("dhf: %w", err)
		}
		cfg.Protected = append(cfg.Protected, *path)
	}
	switch {
	case cfg.Evidence != nil:
	case cfg.StateDir != "":
		cfg.Evidence = evidence.NewFile(filepath.Join(cfg.StateDir, state.EvidenceFolder))
	default:
		cfg.Evidence = evidence.NewMemory()
	}
	return cfg, nil
}
