package dhf

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/playground"
	"github.com/dhfgate/dhf/internal/suggest"
	"github.com/dhfgate/dhf/phase"
)

// A Case is a call, the workspace that it is made in, and what should come of
// it. It is one row of a table test for [Guard.Try], or one of the cases in a
// file for dhf policy test.
type Case struct {
	// Name is for the test's report.
	Name string

	// Command is a shell command. A call of another tool has Tool and Input instead.
	Command string
	Tool    string
	Input   map[string]any

	// Phase is development unless it is set, and Lane is local_dev.
	Phase gate.Phase
	Lane  gate.Lane
	// Subagent means that a subagent makes the call.
	Subagent bool

	// Root is the workspace's place in the throw-away home. The default is ~/project.
	Root string
	// Branch is the branch that is checked out, and tracks origin. The default is main.
	Branch string
	// Committed holds the content of the files that git has, by their paths from
	// the root. Files holds those that differ or are untracked, or start with ~/.
	Committed, Files map[string]string

	// Want is the expected verdict. It is required.
	Want Verdict
	// Gate, if set, must be among the gates that refuse the call.
	Gate string
	// Rule, if set, must rate one of the call's effects.
	Rule string
}

// Try previews the case's call in a throw-away home and git repository, and
// returns an error that says why if the outcome is not the wanted one. Nothing
// in the call is run. It needs the git command.
func (g *Guard) Try(ctx context.Context, c Case) (Outcome, error) {
	call, err := c.call()
	if err != nil {
		return Outcome{}, err
	}
	ground, err := playground.Make(ctx, playground.Layout{
		Root: cmp.Or(c.Root, "~/project"), Branch: cmp.Or(c.Branch, "main"), Committed: c.Committed, Files: c.Files,
	})
	if err != nil {
		return Outcome{}, err
	}
	defer ground.Remove()
	call.Home, call.Root, call.Env = ground.Home, ground.Root, []string{"HOME=" + ground.Home}
	out := g.Preview(ctx, call)
	return out, c.compare(out)
}

func (c *Case) call() (call gate.Call, err error) {
	switch verdicts := []Verdict{Allow, Approval, Block}; {
	case c.Want == "":
		return call, errors.New("a case needs to want allow, approval or block")
	case !slices.Contains(verdicts, c.Want):
		return call, fmt.Errorf("unknown verdict %.40q; %s", c.Want, suggest.Instead(c.Want, verdicts))
	case (c.Command == "") == (c.Tool == ""), c.Command != "" && c.Input != nil:
		return call, errors.New("a case needs either a command, or a tool with its input")
	}
	call = gate.Call{Session: gate.Session{Lane: c.Lane}, Command: c.Command, Tool: c.Tool, Input: []byte("{}")}
	if c.Subagent {
		call.Subagent = "subagent"
	}
	if c.Input != nil {
		if call.Input, err = json.Marshal(c.Input); err != nil {
			return call, err
		}
	}
	call.Phase, err = phase.Parse(string(cmp.Or(c.Phase, phase.Development)))
	return call, err
}

func (c *Case) compare(out Outcome) error {
	var gates, rules []string
	var why strings.Builder
	for _, refusal := range out.Answers.Refusals() {
		gates = append(gates, refusal.Gate)
		why.WriteString("\n" + refusal.Gate + ": " + refusal.Reason)
	}
	for _, effect := range out.Request.Effects {
		if !slices.Contains(rules, effect.Rating.Rule) {
			rules = append(rules, effect.Rating.Rule)
		}
	}
	switch got := out.Verdict(); {
	case out.Err != nil && !slices.Contains(gates, c.Gate):
		// A broken policy blocks everything, which must not pass for the wanted block.
		return fmt.Errorf("the call could not be judged: %w", out.Err)
	case got != c.Want:
		return fmt.Errorf("want %s, got %s by the rules %q%s", c.Want, got, rules, why.String())
	case c.Gate != "" && !slices.Contains(gates, c.Gate):
		return fmt.Errorf("want a refusal by the gate %q, got %q%s", c.Gate, gates, why.String())
	case c.Rule != "" && !slices.Contains(rules, c.Rule):
		return fmt.Errorf("want a rating by the rule %q, got %q", c.Rule, rules)
	}
	return nil
}
