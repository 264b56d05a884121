// Package gate holds the vocabulary of the decision flow and the one interface
// that every node of it implements.
//
// A [Call] is what an agent proposes. The guard works out its [Effect] list and
// the other facts of a [Request] once, and a [Chain] puts that request to each
// [Gate]. Gates read the request, change nothing, and answer with a [Decision].
package gate

import "context"

// A Gate is one decision node.
type Gate interface {
	// Check judges req without changing it or anything else: it also runs for
	// previews, and concurrently. A refusal is a Decision. An error means that
	// no decision could be reached, and blocks the call whatever comes with it.
	Check(ctx context.Context, req *Request) (Decision, error)
}

// Func adapts a function to a [Gate].
type Func func(ctx context.Context, req *Request) (Decision, error)

// Check calls f.
func (f Func) Check(ctx context.Context, req *Request) (Decision, error) { return f(ctx, req) }

// Shadow returns a gate that records what g would have said and permits the
// call regardless, also when g fails or panics.
func Shadow(g Gate) Gate {
	return Func(func(ctx context.Context, req *Request) (Decision, error) {
		decision, _ := ask(ctx, g, req) // The decision names the error.
		decision.Shadow = true
		return decision, nil
	})
}
