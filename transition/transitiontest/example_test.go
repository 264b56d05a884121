package transitiontest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/dhfgate/dhf/transition"
	"github.com/dhfgate/dhf/transition/transitiontest"
)

func ExampleRun() {
	// The body of a test function, with your own store in place of the file store.
	_ = func(t *testing.T) {
		t.Helper()
		transitiontest.Run(t, func(t *testing.T) transition.Store {
			t.Helper()
			return transition.NewFile(t.TempDir())
		})
	}

	// Its chief rule is that the first proposal wins.
	store, key := transition.NewMemory(), transition.Key{SessionID: "task-1", Compaction: 1}
	for _, successor := range []string{"first", "second"} {
		record, err := store.Propose(context.Background(), key, successor)
		fmt.Println(record.Successor, err)
	}
	// Output:
	// first <nil>
	// first <nil>
}
