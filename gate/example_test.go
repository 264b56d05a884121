package gate_test

import (
	"context"
	"fmt"

	"github.com/dhfgate/dhf/gate"
)

func Example() {
	offline := gate.Func(func(_ context.Context, req *gate.Request) (gate.Decision, error) {
		for _, effect := range req.Effects {
			if effect.Category == gate.Network {
				return gate.Block(effect.String(), "Use the vendored copy."), nil
			}
		}
		return gate.Allow(), nil
	})
	req := &gate.Request{Effects: []gate.Effect{{Category: gate.Network, Words: "go get example.com/lib"}}}

	chain := gate.Chain{}.Add("offline", offline)
	answers := chain.Run(context.Background(), req)
	fmt.Println(answers.Permit(), answers.Refusals()[0].Reason)

	// In shadow, the gate's objection is a finding and the call goes on.
	answers = chain.Wrap("offline", gate.Shadow).Run(context.Background(), req)
	fmt.Println(answers.Permit(), answers.Findings()[0].Reason)
	// Output:
	// false `go get example.com/lib` would use the network.
	// true `go get example.com/lib` would use the network.
}
