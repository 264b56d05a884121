// Package lane decides when a person must approve a call.
//
// In every lane, an effect that the policy rates as needing approval waits for
// one. In [CustomerOrProduction] every call does. [Gate] enforces both. The
// guard keeps the [Approval] requests, or asks a harness's own [Authorizer].
package lane

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/suggest"
)

// Name is the name of this package's gate in the default chain.
const Name = "lane"

// The lanes. The first two follow the same rules unless the policy tells them apart.
const (
	LocalDev             gate.Lane = "local_dev"
	OperatorLiveDemo     gate.Lane = "operator_live_demo"
	CustomerOrProduction gate.Lane = "customer_or_production"
)

// All returns the lanes, from the default to the strictest.
func All() []gate.Lane { return []gate.Lane{LocalDev, OperatorLiveDemo, CustomerOrProduction} }

// Parse returns the lane that name spells, in any letter case.
func Parse(name string) (gate.Lane, error) {
	l := gate.Lane(strings.ToLower(strings.TrimSpace(name)))
	if !slices.Contains(All(), l) {
		return "", fmt.Errorf("%.40q is not a lane; %s", name, suggest.Instead(l, All()))
	}
	return l, nil
}

// Gate returns the gate that holds a call back until a person has approved it,
// if its lane or one of its effects asks for that.
func Gate() gate.Gate { return gate.Func(check) }

func check(_ context.Context, req *gate.Request) (gate.Decision, error) {
	if req.Approved {
		return gate.Decision{Allow: true, Reason: "A person approved it."}, nil
	}
	// The guard replaces this remedy when it opens a request.
	decision := gate.Decision{Remedy: "Ask the person you work for to approve it.", Retry: true}
	i := slices.IndexFunc(req.Effects, func(e gate.Effect) bool { return e.Rating.Approval })
	switch {
	case i >= 0:
		decision.Effect, decision.Rule = &req.Effects[i], req.Effects[i].Rating.Rule
		decision.Reason = decision.Effect.String() + " That needs a person's approval."
	case Holds(req):
		decision.Reason = fmt.Sprintf("In the %s lane, every call needs a person's approval.", req.Lane)
	default:
		return gate.Allow(), nil
	}
	return decision, nil
}

// Holds reports whether the lane asks for approval of the call as a whole. It
// does not if each effect is one of dhf's own commands, or is approved by itself.
func Holds(req *gate.Request) bool {
	if req.Lane == LocalDev || req.Lane == OperatorLiveDemo {
		return false
	}
	ordinary := func(e gate.Effect) bool { return !e.Own && !e.Rating.Approval }
	return len(req.Effects) == 0 || slices.ContainsFunc(req.Effects, ordinary)
}
