// Package dhf decides whether an AI agent's tool call may run, and records the
// answer.
//
// Make one [Guard] with [New], and put every call to [Guard.Intercept] before you
// run it, or to [Guard.Check] if the agent has the dhf command. The guard works
// out what the call would do, rates that by the policy, and puts it to a chain
// of gates:
//
//	lane        does it need a person's approval, and has it one?
//	phase       may the agent choose the phase that it declares?
//	capability  does the phase allow each effect?
//	scope       does it write only where it may?
//	plan        does it keep to the frozen plan? (recorded, not enforced)
//	tier        is no effect rated high?
//
// Any refusal blocks the call, and so does any error. [Outcome.Message] is the
// text to hand the model in place of the tool's result. [Config.Gates] adds,
// replaces or wraps gates, and [Guard.Preview] asks without changing anything.
//
// Package hook turns the same guard into a hook for agent hosts.
//
// dhf judges calls; it is not a sandbox. Code that it cannot see into, such as
// a test suite, runs with the user's rights once the phase allows it.
package dhf
