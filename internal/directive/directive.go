// Package directive reads the dhf commands in an agent's call.
//
// Those commands run in the host's sandbox, where dhf's state may be read-only,
// so it is the guard that applies them when it allows the call. The guard and
// the command line take their flags from here, and so read them alike.
package directive

import (
	"fmt"
	"io"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/pflag"

	"github.com/dhfgate/dhf/gate"
)

// A Set is what the dhf commands in one call ask for.
type Set struct {
	// Declaration is the last phase that the call declares.
	Declaration *gate.Declaration
	// DeclaresFirst means that the rest of the call comes after the declaration.
	DeclaresFirst bool
	// Plan is the last plan that the call freezes.
	Plan []string
	// Orders holds each dhf verify, handoff and resume.
	Orders []Order
}

// Of returns the directives among effects. A command whose arguments do not
// parse is none: it reports its own usage error when it runs.
func Of(effects []gate.Effect) Set {
	var set Set
	for i := range effects {
		if !effects[i].Own || len(effects[i].Args) == 0 {
			continue
		}
		switch name, args := effects[i].Args[0], effects[i].Args[1:]; name {
		case "declare":
			var d gate.Declaration
			if operands, ok := parse(args, func(flags *pflag.FlagSet) { DeclareFlags(flags, &d) }); ok && len(operands) == 1 {
				d.Phase = gate.Phase(operands[0])
				set.Declaration = &d
				set.DeclaresFirst = !slices.ContainsFunc(effects[:i], needsPhase)
			}
		case string(Verify), string(Handoff), string(Resume):
			if o, ok := order(effects[:i+1]); ok {
				set.Orders = append(set.Orders, o)
			}
		case "plan":
			if operands, ok := parse(args, func(*pflag.FlagSet) {}); ok && len(operands) > 1 && operands[0] == "freeze" && CheckPlan(operands[1:]) == nil {
				set.Plan = operands[1:]
			}
		}
	}
	return set
}

// OnlyDiagnose reports whether effects are all of commands that help to mend a
// broken policy, and so must run under one.
func OnlyDiagnose(effects []gate.Effect) bool {
	return len(effects) > 0 && !slices.ContainsFunc(effects, func(e gate.Effect) bool {
		starts := func(words ...string) bool { return slices.Equal(e.Args[:min(len(words), len(e.Args))], words) }
		diagnoses := e.Own && (starts("status") || starts("doctor") || starts("policy", "check"))
		discards := e.Category == gate.Read && e.Path == "/dev/null"
		return !diagnoses && !discards
	})
}

// CheckPlan reports the first of globs that is not valid.
func CheckPlan(globs []string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

// DeclareFlags defines the flags of dhf declare.
func DeclareFlags(flags *pflag.FlagSet, d *gate.Declaration) {
	flags.StringVar(&d.Reason, "reason", "", "what the work is (required)")
	flags.DurationVar(&d.TTL, "ttl", 0, "how long the declaration lasts, 24h at most (default 8h)")
}

func parse(args []string, define func(*pflag.FlagSet)) (operands []string, ok bool) {
	flags := pflag.NewFlagSet("dhf", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	define(flags)
	err := flags.Parse(args)
	return flags.Args(), err == nil
}

func needsPhase(e gate.Effect) bool { return e.Capability() != gate.CanRead }
