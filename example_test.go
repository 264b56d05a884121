package dhf_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

func Example() {
	guard, err := dhf.New(dhf.Config{})
	if err != nil {
		log.Fatal(err)
	}
	session := gate.Session{ID: "task-1", Phase: phase.Review}
	for _, command := range []string{"git log -3", "git fetch"} {
		out := guard.Check(context.Background(), gate.Call{Session: session, Command: command})
		fmt.Println(command, "->", out.Allowed)
	}
	// Output:
	// git log -3 -> true
	// git fetch -> false
}

func ExampleConfig_gates() {
	noInstalls := gate.Func(func(_ context.Context, req *gate.Request) (gate.Decision, error) {
		for _, effect := range req.Effects {
			if effect.Program == "npm" && effect.Category == gate.Network {
				return gate.Block("Dependencies are frozen this week.", "Use what is installed."), nil
			}
		}
		return gate.Allow(), nil
	})
	guard, err := dhf.New(dhf.Config{
		Gates: func(c gate.Chain) gate.Chain { return c.Add("freeze", noInstalls) },
	})
	if err != nil {
		log.Fatal(err)
	}
	call := gate.Call{Session: gate.Session{ID: "task-1", Phase: phase.Development}, Command: "npm install left-pad"}
	fmt.Println(guard.Check(context.Background(), call).Message)
	// Output:
	// dhf blocked this call; none of it ran. [gate=freeze risk_tier=medium]
	// Dependencies are frozen this week.
	// Use what is installed.
}

func ExampleGuard_Approve() {
	ctx := context.Background()
	guard, err := dhf.New(dhf.Config{})
	if err != nil {
		log.Fatal(err)
	}
	push := gate.Call{Session: gate.Session{ID: "task-1", Phase: phase.Development}, Command: "git push origin topic"}

	blocked := guard.Check(ctx, push)
	if err := guard.Approve(ctx, blocked.ApprovalID, lane.Terms{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(blocked.Allowed, guard.Check(ctx, push).Allowed, guard.Check(ctx, push).Allowed)
	// Output: false true false
}
