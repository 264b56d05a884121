package transition_test

import (
	"context"
	"fmt"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/transition"
)

func Example() {
	ctx, store := context.Background(), transition.NewMemory()
	key := transition.Key{SessionID: "run-7", Compaction: 1}
	for _, proposal := range []string{"task-a", "task-b"} {
		record, err := store.Propose(ctx, key, proposal)
		fmt.Println(record.Successor, err)
	}
	// Output:
	// task-a <nil>
	// task-a <nil>
}

func ExampleVerifyGate() {
	decision, _ := transition.VerifyGate().Check(context.Background(), &gate.Request{
		Call: gate.Call{Session: gate.Session{Dir: "/repo", Root: "/repo"}},
		Stop: &gate.Stop{
			Checks:    []string{"go test ./..."},
			Worktrees: []gate.Worktree{{Dir: "/repo", Changed: []string{"main.go"}}},
		},
	})
	fmt.Println(decision.Reason)
	fmt.Println(decision.Remedy)
	// Output:
	// You changed main.go in /repo, and no check has run since.
	// Run: dhf verify
}
