// Package session remembers what outlasts one call: where each agent session
// started, what its agent declared, and what the owner set for each workspace.
package session

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/state"
	"github.com/dhfgate/dhf/phase"
)

const (
	// retention is how long the state of an idle session is kept.
	retention = 30 * 24 * time.Hour
	// upkeep is how often a session is marked as alive, and old state is swept.
	upkeep = 24 * time.Hour
)

// A Store is safe for concurrent use, also by several processes.
type Store struct {
	pins     *state.Table[pin]
	tasks    *state.Table[Task]
	settings *state.Table[settings]
	sweeps   *state.Table[time.Time]
	others   []Expirer

	homes sync.Map // a home as given, to where it leads
}

// An Expirer holds more state that idle sessions leave behind.
type Expirer interface {
	Expire(ctx context.Context, cutoff time.Time) error
}

// A pin fixes a session's root at its first event, so that the agent cannot
// move it with cd.
type pin struct {
	Root string `json:"root"`
	// Main is the repository's main worktree, if Root is a linked one.
	Main    string    `json:"main,omitempty"`
	Started time.Time `json:"started"`
	Seen    time.Time `json:"seen"`
}

// A Task is what the agents of one session have said about their work.
type Task struct {
	// Declared holds declarations by subagent; the main agent's is under "".
	Declared map[string]phase.Setting `json:"declared,omitempty"`
	Plan     []string                 `json:"plan,omitempty"`
	// Drift holds the first paths that were changed outside the plan, and
	// Drifts counts the calls that drifted.
	Drift  []string `json:"drift,omitempty"`
	Drifts int      `json:"drifts,omitempty"`
}

// A Workspace is what the owner has set for one root.
type Workspace struct {
	Lane  gate.Lane     `json:"lane,omitempty"`
	Phase phase.Setting `json:"phase,omitzero"`
	Plan  []string      `json:"plan,omitempty"`
	// OnlyWidens means that Plan was added to an agent's, and is none by itself.
	OnlyWidens bool `json:"only_widens,omitempty"`
}

// settings holds every workspace by its root. It is one document, so that one
// read also finds what is set for the folders around a root.
type settings map[string]Workspace

const settingsKey = "workspaces"

// NewStore returns the store in the state folder dir, or in memory if dir is
// empty. When it sweeps its own old state, it sweeps that of the others too.
func NewStore(dir string, others ...Expirer) *Store {
	return &Store{
		pins:     state.NewTable[pin](dir, "sessions", state.SurvivesKill),
		tasks:    state.NewTable[Task](dir, "tasks", state.SurvivesPowerLoss),
		settings: state.NewTable[settings](dir, "settings", state.SurvivesPowerLoss),
		sweeps:   state.NewTable[time.Time](dir, "sweeps", state.SurvivesKill),
		others:   others,
	}
}

// UpdateTask changes the task of the session in v.
func (s *Store) UpdateTask(ctx context.Context, v *View, change func(*Task)) error {
	return s.tasks.Update(ctx, v.Key, func(t *Task) error {
		change(t)
		return nil
	})
}

// UpdateWorkspace changes the owner's settings for root.
func (s *Store) UpdateWorkspace(ctx context.Context, root string, change func(*Workspace)) error {
	return s.settings.Update(ctx, settingsKey, func(all *settings) error {
		if *all == nil {
			*all = settings{}
		}
		workspace := (*all)[root]
		change(&workspace)
		(*all)[root] = workspace
		return nil
	})
}

// Latest returns the id of the session that last started in root, or "".
func (s *Store) Latest(root string) (string, error) {
	pins, err := s.pins.All()
	var latest string
	for id, p := range pins {
		if p.Root == root && p.Started.After(pins[latest].Started) {
			latest = id
		}
	}
	return latest, err
}

// Declarations returns the declarations in force in the sessions of root.
func (s *Store) Declarations(root string) ([]phase.Setting, error) {
	tasks, err := s.tasks.All()
	var active []phase.Setting
	for id, task := range tasks {
		if p, _, pinErr := s.pins.Get(id); pinErr != nil || p.Root != root {
			continue
		}
		for _, declared := range task.Declared {
			if declared.Active(time.Now()) {
				active = append(active, declared)
			}
		}
	}
	return active, err
}

// keepAlive rewrites what a session has stored, so that no sweep takes it.
func (s *Store) keepAlive(ctx context.Context, v *View, now time.Time) error {
	err := s.pins.Update(ctx, v.Key, func(p *pin) error {
		p.Seen = now
		return nil
	})
	return errors.Join(err, s.UpdateTask(ctx, v, func(*Task) {}))
}

// sweep deletes the state of idle sessions, at most once per upkeep. It only
// saves space, so a failure must not stop a call: the next sweep tries again.
func (s *Store) sweep(ctx context.Context, now time.Time) {
	const key = "last"
	last, found, _ := s.sweeps.Get(key)
	if !found {
		last, _ = s.sweeps.Create(key, now) // A new store has nothing to sweep.
	}
	if now.Sub(last) < upkeep {
		return
	}
	_ = s.sweeps.Update(ctx, key, func(last *time.Time) error {
		*last = now
		return nil
	})
	for _, table := range append([]Expirer{s.pins, s.tasks}, s.others...) {
		_ = table.Expire(ctx, now.Add(-retention))
	}
}
