package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Chain is an ordered list of named gates. It is immutable, and so safe for
// concurrent use: each editing method returns a new chain. The first faulty
// edit is kept for [Chain.Err], so that edits can be strung together.
//
// The zero value is an empty chain, which permits nothing.
type Chain struct {
	links []link
	err   error
}

type link struct {
	name string
	gate Gate
}

// Add returns the chain with g at its end, under a name not yet in use.
func (c Chain) Add(name string, g Gate) Chain {
	switch {
	case name == "":
		return c.fail(errors.New("a gate needs a name"))
	case g == nil:
		return c.fail(fmt.Errorf("gate %q is nil", name))
	case c.index(name) >= 0:
		return c.fail(fmt.Errorf("the chain already has a gate named %q", name))
	}
	c.links = append(slices.Clip(c.links), link{name, g})
	return c
}

// Replace returns the chain with g in the place of the named gate.
func (c Chain) Replace(name string, g Gate) Chain {
	return c.Wrap(name, func(Gate) Gate { return g })
}

// Wrap returns the chain with the named gate passed through wrap, as in
// chain.Wrap("scope", gate.Shadow).
func (c Chain) Wrap(name string, wrap func(Gate) Gate) Chain {
	i := c.index(name)
	if i < 0 {
		return c.fail(fmt.Errorf("the chain has no gate named %q, only %q", name, c.Names()))
	}
	g := wrap(c.links[i].gate)
	if g == nil {
		return c.fail(fmt.Errorf("gate %q is nil", name))
	}
	c.links = slices.Clone(c.links)
	c.links[i].gate = g
	return c
}

// Names returns the names of the gates, in flow order.
func (c Chain) Names() []string {
	names := make([]string, len(c.links))
	for i, l := range c.links {
		names[i] = l.name
	}
	return names
}

// Err reports the first faulty edit, or that the chain is empty.
func (c Chain) Err() error {
	if c.err == nil && len(c.links) == 0 {
		return errors.New("the chain has no gates")
	}
	return c.err
}

// Run puts req to every gate, also after a refusal, so that the agent learns
// all that is wrong at once. An error, a panic or an ended ctx is a refusal.
func (c Chain) Run(ctx context.Context, req *Request) Answers {
	if err := c.Err(); err != nil {
		return Answers{{Gate: "chain", Decision: failure(err), Err: err}}
	}
	answers := make(Answers, len(c.links))
	for i, l := range c.links {
		answers[i].Gate = l.name
		answers[i].Decision, answers[i].Err = ask(ctx, l.gate, req)
	}
	return answers
}

func (c Chain) index(name string) int {
	return slices.IndexFunc(c.links, func(l link) bool { return l.name == name })
}

func (c Chain) fail(err error) Chain {
	if c.err == nil {
		c.err = err
	}
	return c
}

// ask runs one gate and turns every kind of failure into a refusal.
func ask(ctx context.Context, g Gate, req *Request) (decision Decision, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err == nil {
			err = context.Cause(ctx)
		}
		switch {
		case err != nil:
			decision = failure(err)
		case !decision.Allow && decision.Reason == "":
			decision.Reason = "The gate did not allow the call, and gave no reason."
		}
	}()
	return g.Check(ctx, req)
}

func failure(err error) Decision {
	return Block(fmt.Sprintf("The gate could not decide: %v.", err),
		"Try again. If it fails the same way, tell the person you work for: the gate needs mending.")
}
