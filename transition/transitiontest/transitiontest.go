// Package transitiontest checks that a [transition.Store] keeps its contract.
package transitiontest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/transition"
)

// Run checks each rule of the contract in a subtest named after it. It calls
// newStore for an empty store each time.
func Run(t *testing.T, newStore func(*testing.T) transition.Store) {
	t.Helper()
	for _, rule := range rules {
		t.Run(rule.name, func(t *testing.T) {
			if err := rule.check(t.Context(), newStore(t)); err != nil {
				t.Error(err)
			}
		})
	}
}

var rules = []struct {
	name  string
	check func(context.Context, transition.Store) error
}{
	{"the first record wins", firstRecordWins},
	{"keys are independent", keysAreIndependent},
	{"racing proposals agree", racingProposalsAgree},
	{"the first claim wins", firstClaimWins},
	{"racing claims agree", racingClaimsAgree},
	{"no compaction is lost", noCompactionIsLost},
	{"checkpoints come back whole", checkpointsComeBackWhole},
	{"the latest checkpoints come first", latestCheckpointsComeFirst},
}

const racers = 16

var key = transition.Key{SessionID: "session", Compaction: 1}

func firstRecordWins(ctx context.Context, store transition.Store) error {
	_, found, err := store.Lookup(ctx, key)
	errs := []error{expect("Lookup finding a record in an empty store", found, false, err)}
	want := transition.Record{Key: key, Successor: "first"}
	for _, successor := range []string{"first", "first", "second"} {
		record, err := store.Propose(ctx, key, successor)
		errs = append(errs, expect("Propose of "+successor, record, want, err))
	}
	record, found, err := store.Lookup(ctx, key)
	return errors.Join(append(errs, expect("Lookup", record, want, err), expect("Lookup finding the record", found, true, nil))...)
}

func keysAreIndependent(ctx context.Context, store transition.Store) error {
	var errs []error
	for _, session := range []string{"a", "A", "a1", "1a", "a/../b", "b", "'; -- é"} {
		for _, compaction := range []int{1, 11} {
			want := transition.Record{Key: transition.Key{SessionID: session, Compaction: compaction}, Successor: strconv.Itoa(len(errs))}
			record, err := store.Propose(ctx, want.Key, want.Successor)
			errs = append(errs, expect("Propose under a new key", record, want, err))
		}
	}
	return errors.Join(errs...)
}

func racingProposalsAgree(ctx context.Context, store transition.Store) error {
	return agree(ctx, store, func(name string) (transition.Record, error) { return store.Propose(ctx, key, name) })
}

func firstClaimWins(ctx context.Context, store transition.Store) error {
	if _, err := store.Claim(ctx, key, "early"); !errors.Is(err, transition.ErrNoRecord) {
		return errors.Join(errors.New("Claim without a record did not give ErrNoRecord"), err)
	}
	_, err := store.Propose(ctx, key, "successor")
	errs := []error{err}
	want := transition.Record{Key: key, Successor: "successor", Claimant: "first"}
	for _, claimant := range []string{"first", "first", "second"} {
		record, err := store.Claim(ctx, key, claimant)
		errs = append(errs, expect("Claim by "+claimant, record, want, err))
	}
	record, err := store.Propose(ctx, key, "successor")
	return errors.Join(append(errs, expect("Propose after a claim", record, want, err))...)
}

func racingClaimsAgree(ctx context.Context, store transition.Store) error {
	if _, err := store.Propose(ctx, key, "successor"); err != nil {
		return err
	}
	return agree(ctx, store, func(name string) (transition.Record, error) { return store.Claim(ctx, key, name) })
}

func noCompactionIsLost(ctx context.Context, store transition.Store) error {
	counts, err := race(func(string) (int, error) { return store.AddCompaction(ctx, key.SessionID) })
	slices.Sort(counts)
	want := make([]int, racers)
	for i := range want {
		want[i] = i + 1
	}
	total, totalErr := store.Compactions(ctx, key.SessionID)
	other, otherErr := store.Compactions(ctx, "other")
	return errors.Join(expect("racing calls of AddCompaction", counts, want, err),
		expect("Compactions", total, racers, totalErr), expect("Compactions of another session", other, 0, otherErr))
}

func checkpointsComeBackWhole(ctx context.Context, store transition.Store) error {
	sample := func() transition.Checkpoint {
		at := time.Date(2030, 1, 2, 3, 4, 5, 6, time.UTC)
		receipt := &gate.Receipt{Commands: []string{"make test"}, Output: "ok\x00\n", Dir: "/repo", Digest: "digest", Started: at, Finished: at}
		return transition.Checkpoint{
			ID: "id", Time: at, Key: key, Successor: "successor", Root: "/repo", Lane: "local_dev", Phase: "development",
			Work:     []transition.Work{{Dir: "/repo", Commit: "commit", Digest: "digest", Changed: []string{"é.go"}, Receipt: receipt}},
			Blockers: []string{"no key"}, NextTask: "line\n\"two\"",
		}
	}
	saved := sample()
	if err := store.Save(ctx, saved); err != nil {
		return err
	}
	saved.Blockers[0] = "changed by the caller after Save"
	got, err := store.Checkpoints(ctx, saved.Root)
	others, otherErr := store.Checkpoints(ctx, "/other")
	return errors.Join(expect("Checkpoints", got, []transition.Checkpoint{sample()}, err),
		expect("the number of checkpoints in another workspace", len(others), 0, otherErr))
}

func latestCheckpointsComeFirst(ctx context.Context, store transition.Store) error {
	var want []string
	for i := range transition.MaxCheckpoints + 3 {
		// The last one replaces the checkpoint of a session in the middle.
		checkpoint := transition.Checkpoint{ID: strconv.Itoa(i), Root: "/repo", Key: transition.Key{SessionID: strconv.Itoa(i)}}
		if i == transition.MaxCheckpoints+2 {
			checkpoint.SessionID = "9"
		}
		if err := store.Save(ctx, checkpoint); err != nil {
			return err
		}
		if i != 9 {
			want = slices.Insert(want, 0, checkpoint.ID)
		}
	}
	checkpoints, err := store.Checkpoints(ctx, "/repo")
	var got []string
	for _, checkpoint := range checkpoints {
		got = append(got, checkpoint.ID)
	}
	return expect("the IDs of Checkpoints", got, want[:transition.MaxCheckpoints], err)
}

// agree checks that racing writers all get the record that the store ends up with.
func agree(ctx context.Context, store transition.Store, write func(name string) (transition.Record, error)) error {
	records, err := race(write)
	if err != nil {
		return err
	}
	winner, _, err := store.Lookup(ctx, key)
	return expect("the answers to racing writers", slices.Compact(records), []transition.Record{winner}, err)
}

// race calls do from many goroutines at once, each with a name of its own.
func race[T any](do func(name string) (T, error)) ([]T, error) {
	results, errs := make([]T, racers), make([]error, racers)
	start := make(chan struct{})
	var group sync.WaitGroup
	for i := range racers {
		group.Go(func() {
			<-start
			results[i], errs[i] = do("racer " + strconv.Itoa(i))
		})
	}
	close(start)
	group.Wait()
	return results, errors.Join(errs...)
}

func expect[T any](what string, got, want T, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", what, err)
	case !reflect.DeepEqual(got, want):
		return fmt.Errorf("%s: got %+v, want %+v", what, got, want)
	}
	return nil
}
