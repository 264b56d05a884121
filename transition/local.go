package transition

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/dhfgate/dhf/internal/state"
)

// NewMemory returns an empty store that lasts as long as the process.
func NewMemory() Store { return newLocal("") }

// NewFile returns the store in the folder dir, which any number of processes
// may share. It touches no file until it is used, and reading writes nothing.
func NewFile(dir string) Store {
	if dir == "" {
		dir = "."
	}
	return newLocal(dir)
}

// local never changes a successor or a claim once it is written. Each is a
// document that can be created only once, so a race needs no lock.
type local struct {
	compactions *state.Table[int]
	successors  *state.Table[string]
	claims      *state.Table[string]
	checkpoints *state.Table[[]checkpointJSON]
}

// checkpointJSON is a checkpoint that shares no memory with any caller's.
type checkpointJSON struct {
	SessionID  string          `json:"session_id"`
	Checkpoint json.RawMessage `json:"checkpoint"`
}

func newLocal(dir string) *local {
	return &local{
		compactions: state.NewTable[int](dir, "compactions", state.SurvivesPowerLoss),
		successors:  state.NewTable[string](dir, "successors", state.SurvivesPowerLoss),
		claims:      state.NewTable[string](dir, "claims", state.SurvivesPowerLoss),
		checkpoints: state.NewTable[[]checkpointJSON](dir, "checkpoints", state.SurvivesPowerLoss),
	}
}

func (k Key) name() string { return strconv.Itoa(k.Compaction) + " " + k.SessionID }

func (s *local) AddCompaction(ctx context.Context, session string) (count int, err error) {
	err = s.compactions.Update(ctx, session, func(stored *int) error {
		*stored++
		count = *stored
		return nil
	})
	return count, err
}

func (s *local) Compactions(_ context.Context, session string) (int, error) {
	count, _, err := s.compactions.Get(session)
	return count, err
}

func (s *local) Propose(_ context.Context, key Key, successor string) (Record, error) {
	winner, err := s.successors.Create(key.name(), successor)
	if err != nil {
		return Record{}, err
	}
	claimant, _, err := s.claims.Get(key.name())
	return Record{key, winner, claimant}, err
}

func (s *local) Lookup(_ context.Context, key Key) (Record, bool, error) {
	successor, found, err := s.successors.Get(key.name())
	if !found {
		return Record{}, false, err
	}
	claimant, _, err := s.claims.Get(key.name())
	return Record{key, successor, claimant}, err == nil, err
}

func (s *local) Claim(ctx context.Context, key Key, claimant string) (Record, error) {
	record, found, err := s.Lookup(ctx, key)
	switch {
	case err != nil:
		return Record{}, err
	case !found:
		return Record{}, ErrNoRecord
	}
	record.Claimant, err = s.claims.Create(key.name(), claimant)
	return record, err
}

func (s *local) Save(ctx context.Context, checkpoint Checkpoint) error {
	data, err := json.Marshal(checkpoint)
	if err != nil {
		return err
	}
	return s.checkpoints.Update(ctx, checkpoint.Root, func(stored *[]checkpointJSON) error {
		others := slices.DeleteFunc(*stored, func(c checkpointJSON) bool { return c.SessionID == checkpoint.SessionID })
		*stored = slices.Insert(others[:min(len(others), MaxCheckpoints-1)], 0, checkpointJSON{checkpoint.SessionID, data})
		return nil
	})
}

func (s *local) Checkpoints(_ context.Context, root string) ([]Checkpoint, error) {
	stored, _, err := s.checkpoints.Get(root)
	if err != nil {
		return nil, err
	}
	checkpoints := make([]Checkpoint, len(stored))
	for i := range stored {
		if err := json.Unmarshal(stored[i].Checkpoint, &checkpoints[i]); err != nil {
			return nil, err
		}
	}
	return checkpoints, nil
}
