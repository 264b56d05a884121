package tier_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/tier"
)

func Example() {
	own, err := tier.Compile(tier.Rule{
		ID:   "feature-pushes",
		When: `effect.category == "push" && effect.branch != "main"`,
		Tier: gate.Medium,
	})
	if err != nil {
		log.Fatal(err)
	}
	req := &gate.Request{Effects: []gate.Effect{
		{Category: gate.Push, Remote: "origin", Branch: "fix-login"},
		{Category: gate.Push, Remote: "origin", Branch: "main"},
		{Category: gate.Push, Remote: "origin"}, // The branch cannot be known.
	}}
	if err := own.Then(tier.Default()).Rate(context.Background(), req); err != nil {
		log.Fatal(err)
	}
	for _, effect := range req.Effects {
		fmt.Printf("%q: rule %s, approval %t\n", effect.Branch, effect.Rating.Rule, effect.Rating.Approval)
	}
	// Output:
	// "fix-login": rule feature-pushes, approval false
	// "main": rule push, approval true
	// "": rule push, approval true
}

func ExampleCompile_misspelling() {
	_, err := tier.Compile(tier.Rule{ID: "no-secrets", When: `effect.category == "secrets"`, Tier: gate.High})
	fmt.Println(err)
	// Output: rule "no-secrets": effect.category is never "secrets"; did you mean "secret"?
}
