package transitiontest

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/transition"
)

// broken is a sound store but for one fault.
type broken struct {
	transition.Store
	fault string
}

func (b broken) Propose(ctx context.Context, key transition.Key, successor string) (transition.Record, error) {
	if b.fault == "keys ignore case" {
		key.SessionID = strings.ToLower(key.SessionID)
	}
	record, err := b.Store.Propose(ctx, key, successor)
	if b.fault == "every proposal wins" {
		record.Successor = successor
	}
	return record, err
}

func (b broken) Claim(ctx context.Context, key transition.Key, claimant string) (transition.Record, error) {
	record, err := b.Store.Claim(ctx, key, claimant)
	if b.fault == "every claim wins" {
		record.Claimant = claimant
	}
	return record, err
}

func (b broken) AddCompaction(ctx context.Context, session string) (int, error) {
	if b.fault == "compactions are not kept" {
		return 1, nil
	}
	return b.Store.AddCompaction(ctx, session)
}

func (b broken) Save(ctx context.Context, checkpoint transition.Checkpoint) error {
	if b.fault == "receipts are dropped" {
		checkpoint.Work = nil
	}
	return b.Store.Save(ctx, checkpoint)
}

func (b broken) Checkpoints(ctx context.Context, root string) ([]transition.Checkpoint, error) {
	checkpoints, err := b.Store.Checkpoints(ctx, root)
	if b.fault == "the oldest comes first" {
		slices.Reverse(checkpoints)
	}
	return checkpoints, err
}

func TestBrokenStoresFail(t *testing.T) {
	for fault, want := range map[string][]string{
		"none":                     nil,
		"every proposal wins":      {"the first record wins", "racing proposals agree"},
		"keys ignore case":         {"keys are independent"},
		"every claim wins":         {"the first claim wins", "racing claims agree"},
		"compactions are not kept": {"no compaction is lost"},
		"receipts are dropped":     {"checkpoints come back whole"},
		"the oldest comes first":   {"the latest checkpoints come first"},
	} {
		var failed []string
		for _, rule := range rules {
			if rule.check(t.Context(), broken{transition.NewMemory(), fault}) != nil {
				failed = append(failed, rule.name)
			}
		}
		assert.Equal(t, want, failed, fault)
	}
}
