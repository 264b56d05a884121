// Package tier rates the effects of a call by rules written in CEL, and holds
// the gate that refuses a high rating.
//
// A guard does both for you, with the rules of its policy. Use [Compile] and
// [Rules.Rate] directly to rate effects without one. The manual's page on policy
// lists all that a condition can use.
package tier

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dhfgate/dhf/gate"
)

// Name is the tier gate's name in a chain.
const Name = "tier"

// Gate returns the gate that refuses a call with an effect that is not rated
// low or medium. No approval lifts its refusal.
func Gate() gate.Gate { return gate.Func(check) }

func check(_ context.Context, req *gate.Request) (gate.Decision, error) {
	for i := range req.Effects {
		if effect := &req.Effects[i]; rank(effect.Rating.Tier) == rank(gate.High) {
			return gate.Decision{
				Reason: effect.String() + explain(effect.Rating),
				Remedy: cmp.Or(effect.Remedy, effect.Rating.Remedy,
					"Find another way, or ask the person you work for to do it or to change the policy."),
				Rule:   effect.Rating.Rule,
				Effect: effect,
			}, nil
		}
	}
	return gate.Allow(), nil
}

// explain adds what the effect's own sentence does not say. For a default rule
// that is nothing: the effect's category is the reason.
func explain(rating gate.Rating) string {
	switch {
	case rating.Reason != "":
		return " " + rating.Reason
	case rating.Rule == "":
		return " No rule rates it, so it counts as high."
	case rating.Remedy == "":
		return fmt.Sprintf(" The policy's rule %q rates it high.", rating.Rule)
	}
	return ""
}

func rank(tier gate.Tier) int {
	switch tier {
	case gate.Low:
		return 0
	case gate.Medium:
		return 1
	default:
		return 2
	}
}
