// Package hookenv reads the environment that a hook and the dhf command share,
// so that both find the same policy and state.
package hookenv

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/policy"
)

// Places says where the owner's files are.
type Places struct {
	// PolicyFile is where the owner's policy belongs. It need not exist.
	PolicyFile string
	StateDir   string
}

// Session returns what the environment says of a session.
func Session(env []string) gate.Session {
	s := gate.Session{Env: env}
	s.Home = cmp.Or(s.Getenv("HOME"), s.Getenv("USERPROFILE"))
	s.Lane, s.Phase = gate.Lane(s.Getenv("DHF_LANE")), gate.Phase(s.Getenv("DHF_PHASE"))
	return s
}

// Find returns the places: in DHF_HOME if that is set, and else by the XDG rules.
func Find(env []string) (Places, error) {
	s := Session(env)
	if dir := s.Getenv("DHF_HOME"); dir != "" {
		// A relative one would follow the agent's cd.
		if !filepath.IsAbs(dir) {
			return Places{}, fmt.Errorf("DHF_HOME must be an absolute path, not %q", dir)
		}
		return Places{PolicyFile: filepath.Join(dir, "policy.yaml"), StateDir: filepath.Join(dir, "state")}, nil
	}
	if !filepath.IsAbs(s.Home) {
		return Places{}, errors.New("neither HOME nor DHF_HOME is set to an absolute path")
	}
	base := func(variable, usual string) string {
		if dir := s.Getenv(variable); filepath.IsAbs(dir) {
			return filepath.Join(dir, "dhf")
		}
		return filepath.Join(s.Home, usual, "dhf")
	}
	return Places{
		PolicyFile: filepath.Join(base("XDG_CONFIG_HOME", ".config"), "policy.yaml"),
		StateDir:   base("XDG_STATE_HOME", ".local/state"),
	}, nil
}

// Config fills in what base leaves open from the environment, and protects the
// owner's folder and the running binary.
func Config(env []string, base dhf.Config) (dhf.Config, error) {
	places, err := Find(env)
	if err != nil {
		return base, err
	}
	base.StateDir = cmp.Or(base.StateDir, places.StateDir)
	if base.Policy == "" && base.PolicyFile == "" {
		if base.PolicyFile, err = policy.Find(filepath.Dir(places.PolicyFile)); err != nil {
			return base, err
		}
	}
	self, err := os.Executable()
	if err != nil {
		return base, fmt.Errorf("find this program: %w", err)
	}
	base.Protected = slices.Concat(base.Protected, []string{filepath.Dir(places.PolicyFile), self})
	// Copilot CLI's tool of this name queries only the session's own notes.
	tools := map[string]effect.ToolFunc{"sql": func(json.RawMessage) (effect.Description, error) { return effect.Description{}, nil }}
	maps.Copy(tools, base.Tools)
	base.Tools = tools
	if base.CLI == "" {
		base.CLI = command(self)
	}
	return base, nil
}

// Guard returns the guard of the configuration that config gives. A broken policy
// is no error here: the guard reports it in each answer that depends on the policy.
func Guard(config func() (dhf.Config, error)) (*dhf.Guard, error) {
	cfg, err := config()
	if err != nil {
		return nil, err
	}
	guard, err := dhf.New(cfg)
	if guard == nil {
		return nil, err
	}
	return guard, nil
}

// command returns a way to run dhf that the agent's shell can find. It has the
// PATH of the host, as this process does.
func command(self string) string {
	if _, err := exec.LookPath("dhf"); err == nil {
		return "dhf"
	}
	// This is the program itself or, for a custom hook, the stock one beside it.
	if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), "dhf")); err == nil {
		return path
	}
	return "dhf"
}
