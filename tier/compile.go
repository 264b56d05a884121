package tier

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/suggest"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/internal/vocabulary"
	"github.com/dhfgate/dhf/tier/internal/condition"
)

// Limits in bytes. A rule's words go into the agent's context and the evidence.
const (
	maxID        = 80
	maxSentence  = 500
	maxCondition = 8 << 10
)

// A Rule rates the effects that its condition matches.
type Rule struct {
	// ID names the rule in messages and evidence.
	ID string
	// When is the condition, in CEL, over effect, call, lane and phase.
	When string
	// Tier is the risk. High is a hard block.
	Tier gate.Tier
	// Approval means that a person must approve the effect first.
	Approval bool
	// Reason tells the agent why the effect is stopped.
	Reason string
	// Remedy tells the agent what to do instead.
	Remedy string
}

// A RuleError is a fault in one of the rules given to [Compile].
type RuleError struct {
	// Index is the rule's place in the list, from 0, and ID its id.
	Index int
	ID    string
	// Key is the field at fault, as a policy spells it.
	Key string
	// Offset counts the characters of that field before the fault.
	Offset  int
	Message string
}

func (e *RuleError) Error() string {
	if e.ID == "" {
		return fmt.Sprintf("rule %d: %s", e.Index+1, e.Message)
	}
	return fmt.Sprintf("rule %q: %s", text.Cut(e.ID, maxID), e.Message)
}

// Compile type-checks rules. The first that matches an effect will rate it.
// The error joins a [*RuleError] for each rule that has a fault.
func Compile(rules ...Rule) (*Rules, error) {
	var (
		compiled = make(list, len(rules))
		faults   []error
		taken    = map[string]bool{}
	)
	for i, r := range rules {
		fault := &RuleError{Index: i, ID: r.ID}
		if fault.Key, fault.Message = r.fault(taken); fault.Message != "" {
			faults = append(faults, fault)
			continue
		}
		taken[r.ID] = true
		when, err := condition.Compile(r.When)
		if bad, ok := errors.AsType[*condition.Error](err); ok {
			fault.Key, fault.Offset, fault.Message = "when", bad.Offset, bad.Message
			faults = append(faults, fault)
		}
		compiled[i] = rule{when, gate.Rating{
			Tier: r.Tier, Rule: r.ID, Approval: r.Approval, Reason: sentence(r.Reason), Remedy: sentence(r.Remedy),
		}}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return &Rules{list: compiled}, nil
}

// fault returns the first thing that is wrong outside the rule's condition.
func (r *Rule) fault(taken map[string]bool) (key, message string) {
	tiers := vocabulary.For[gate.Tier]()
	switch {
	case r.ID == "":
		return "id", `it needs an "id"`
	case len(r.ID) > maxID || text.Line(r.ID) != r.ID:
		return "id", fmt.Sprintf("an id is one line of at most %d bytes", maxID)
	case taken[r.ID]:
		return "id", "an earlier rule has the same id"
	case strings.TrimSpace(r.When) == "":
		return "when", `it needs a condition under "when"`
	case len(r.When) > maxCondition:
		return "when", fmt.Sprintf("a condition has at most %d bytes; split the rule", maxCondition)
	case r.Tier == "":
		return "tier", `it needs a "tier": low, medium or high`
	case !slices.Contains(tiers, string(r.Tier)):
		return "tier", fmt.Sprintf("unknown tier %q; %s", r.Tier, suggest.Instead(string(r.Tier), tiers))
	case r.Tier == gate.High && r.Approval:
		return "approval", `no approval lifts a high tier; to ask a person, write "tier: medium"`
	case len(r.Reason) > maxSentence:
		return "reason", fmt.Sprintf("a reason has at most %d bytes", maxSentence)
	case len(r.Remedy) > maxSentence:
		return "remedy", fmt.Sprintf("a remedy has at most %d bytes", maxSentence)
	}
	return "", ""
}

// sentence makes one printable line, so that a repository's rule cannot forge
// the lines of a message around it.
func sentence(s string) string { return text.Line(strings.Join(strings.Fields(s), " ")) }
