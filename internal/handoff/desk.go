// Package handoff carries out the second half of the flow: it takes receipts,
// gathers the facts of a stop for the stop chain, and acts on the answer.
package handoff

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/activity"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/internal/worktree"
	"github.com/dhfgate/dhf/transition"
)

// Config sets up a [Desk].
type Config struct {
	// StateDir is the guard's, and is empty for memory.
	StateDir string
	// Store and Gates replace and edit the default store and stop chain.
	Store transition.Store
	Gates func(gate.Chain) gate.Chain
	// VerifyWith, if set, returns the command that runs a check.
	VerifyWith func(dir string, argv []string) []string
	// Record stores evidence.
	Record func(context.Context, evidence.Record) error
	// Stock means that the dhf command, in the same state folder, has the same
	// stores and gates, and so may take up its own results.
	Stock bool
	// HasCLI means that a person has a dhf command for this state.
	HasCLI bool
}

// A Desk is safe for concurrent use, also by several processes.
type Desk struct {
	cfg      Config
	chain    gate.Chain
	activity *activity.Tracker

	progress   *state.Table[progress]                    // by party
	tickets    *state.Table[[]ticket]                    // by party
	unverified *state.Table[[]transition.UnverifiedStop] // by root
}

// New returns a desk. It touches no file until it is used.
func New(cfg Config) (*Desk, error) {
	switch {
	case cfg.Store != nil:
	case cfg.StateDir != "":
		cfg.Store = transition.NewFile(filepath.Join(cfg.StateDir, "transitions"))
	default:
		cfg.Store = transition.NewMemory()
	}
	chain := gate.Chain{}.Add(transition.VerifyName, transition.VerifyGate()).Add(transition.CompactName, transition.CompactGate())
	if cfg.Gates != nil {
		chain = cfg.Gates(chain)
	}
	return &Desk{
		cfg: cfg, chain: chain, activity: activity.NewTracker(cfg.StateDir),
		progress:   state.NewTable[progress](cfg.StateDir, "progress", state.SurvivesKill),
		tickets:    state.NewTable[[]ticket](cfg.StateDir, "tickets", state.SurvivesKill),
		unverified: state.NewTable[[]transition.UnverifiedStop](cfg.StateDir, "unverified", state.SurvivesPowerLoss),
	}, chain.Err()
}

// Expire deletes what idle sessions left behind before cutoff. Successors and
// unverified stops stay: the first must hold for good, and the second until a pass.
func (d *Desk) Expire(ctx context.Context, cutoff time.Time) error {
	return errors.Join(d.activity.Expire(ctx, cutoff), d.progress.Expire(ctx, cutoff), d.tickets.Expire(ctx, cutoff))
}

// A Party is an agent session, or a person in a workspace.
type Party struct {
	gate.Session
	// Key is what an agent session's state is stored under. It is empty for a person.
	Key         string      `json:"key"`
	PhaseSource gate.Source `json:"phase_source,omitempty"`
	// CLI is how the party runs the dhf command, as a shell word.
	CLI string `json:"cli"`
	// Checks are the policy's, unless PolicyErr says why they are not known.
	Checks    []string `json:"checks,omitempty"`
	PolicyErr error    `json:"-"`
}

// person starts the names that stand for people where sessions have keys.
const person = "a person"

func (p *Party) name() string { return cmp.Or(p.Key, person+" in "+p.Root) }

// Worktree returns the worktree that a dhf command in dir is about.
func (p *Party) Worktree(dir string) string {
	top, _ := worktree.Of(p.Root, cmp.Or(dir, p.Dir))
	return cmp.Or(top, p.Root)
}

// redact removes credentials from s, those of the party's environment included.
func (p *Party) redact(s string) string { return secret.Redact(s, p.Env...) }

// progress is where one party's work stands. Its maps are by worktree.
type progress struct {
	Receipts map[string]*gate.Receipt `json:"receipts,omitempty"`
	// Changed holds the first files that earlier turns changed.
	Changed map[string][]string `json:"changed,omitempty"`
	// GivenUp holds the digest of the content that was last left unverified.
	GivenUp map[string]string `json:"given_up,omitempty"`
	// Returns counts the stops that were sent back in a row.
	Returns int `json:"returns,omitempty"`
	// Skip is the agent's reason why its next stop may be unverified.
	Skip string `json:"skip,omitempty"`
}

func (d *Desk) update(ctx context.Context, p *Party, change func(*progress)) error {
	return d.progress.Update(ctx, p.name(), func(stored *progress) error {
		change(stored)
		return nil
	})
}

// with returns m, or a new map if it is nil, with key set to value.
func with[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}
