package directive

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/check"
	"github.com/dhfgate/dhf/internal/shellword"
)

// A Verb is what an [Order] asks for.
type Verb string

// The verbs. Skip is dhf verify --skip.
const (
	Verify  Verb = "verify"
	Skip    Verb = "skip"
	Handoff Verb = "handoff"
	Resume  Verb = "resume"
)

// An Order is one dhf verify, handoff or resume.
type Order struct {
	Verb Verb
	// Dir is where the command runs, if that is known.
	Dir string
	// First means that nothing earlier in the call can change its outcome.
	First bool

	Check     []string // the command that the agent names
	Reason    string   // of a Skip
	Next      string
	Blockers  []string
	Successor string
}

// Define defines the flags of the order's command, and returns that of --json.
func (o *Order) Define(flags *pflag.FlagSet) (asJSON *bool) {
	switch o.Verb {
	case Verify:
		flags.StringVar(&o.Reason, "skip", "", "let the next stop end unverified, for this `REASON`")
	case Handoff:
		flags.StringVar(&o.Next, "next", "", "the next safe `TASK` (required)")
		flags.StringArrayVar(&o.Blockers, "blocker", nil, "`TEXT` that says what stands in the way; may be repeated")
	}
	return flags.Bool("json", false, "print JSON")
}

// Complete takes the rest of the order from the parsed flags, and validates it.
func (o *Order) Complete(flags *pflag.FlagSet) error {
	operands := flags.Args()
	switch {
	case o.Verb == Verify && flags.Changed("skip"):
		o.Verb = Skip
	case o.Verb == Verify && len(operands) > 0 && flags.ArgsLenAtDash() != 0:
		return errors.New("put the check after two dashes: dhf verify -- " + shellword.Join(operands...))
	case o.Verb == Verify:
		o.Check, operands = operands, nil
	case o.Verb == Resume && len(operands) > 0:
		o.Successor, operands = operands[0], operands[1:]
	}
	if len(operands) > 0 {
		return errors.New("unexpected " + shellword.Join(operands...) + "; quote a text of several words")
	}
	return o.Validate()
}

// Validate reports what the order lacks.
func (o *Order) Validate() error {
	switch {
	case o.Verb == Skip && strings.TrimSpace(o.Reason) == "":
		return errors.New("say why no check can pass: dhf verify --skip REASON")
	case o.Verb == Handoff && strings.TrimSpace(o.Next) == "":
		return errors.New("name the next safe task: dhf handoff --next TASK")
	case len(o.Check) > 1 && isAssignment(o.Check[0]):
		return errors.New("no shell runs a check of several words, so set its variables with env: dhf verify -- env " + shellword.Join(o.Check...))
	case len(o.Check) > 0 && check.ProvesNothing(check.Named(o.Check)):
		return errors.New("`" + shellword.Join(o.Check...) + "` is no check: it passes whatever the files hold. Name the project's tests, build or linter, with nothing after it that hides its exit code")
	}
	return nil
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && syntax.ValidName(name)
}

// Words returns all that the order says, as one command line.
func (o *Order) Words() string {
	return shellword.Join(slices.Concat([]string{string(o.Verb), o.Reason, o.Next, o.Successor}, o.Blockers, o.Check)...)
}

// Literal reports whether the command is sure to get the words that the guard saw.
func (o *Order) Literal() bool {
	texts := slices.Concat([]string{o.Reason, o.Next, o.Successor}, o.Blockers)
	return !strings.ContainsAny(strings.Join(texts, ""), "$`") && !strings.ContainsAny(strings.Join(o.Check, ""), "$`*?[")
}

// order returns the order of the dhf command that the last of effects stands for.
func order(effects []gate.Effect) (Order, bool) {
	e, earlier := &effects[len(effects)-1], effects[:len(effects)-1]
	o := Order{Verb: Verb(e.Args[0]), Dir: e.Dir}
	var parsed *pflag.FlagSet
	if _, ok := parse(e.Args[1:], func(flags *pflag.FlagSet) { parsed = flags; o.Define(flags) }); !ok || o.Complete(parsed) != nil {
		return Order{}, false
	}
	o.First = !slices.ContainsFunc(earlier, func(e gate.Effect) bool { return !e.Own || slices.Contains(e.Args, string(Verify)) })
	return o, true
}
