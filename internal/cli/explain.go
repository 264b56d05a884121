package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/phase"
)

func (a *app) explain() *cobra.Command {
	var tool, phaseName, laneName string
	cmd := &cobra.Command{
		Use:   "explain COMMAND",
		Short: "Show what a command would do, and each gate's answer",
		Long: `Explain judges a shell command in this folder as the hook would. It runs nothing
and records nothing. With "-", it reads the command from standard input.`,
		Example: `  dhf explain 'git reset --hard'
  dhf explain --phase review -- sed -i s/a/b/ README.md
  dhf explain --policy draft.yaml 'git push origin topic'
  dhf explain --tool Write '{"file_path": ".env"}'`,
	}
	cmd.Flags().StringVar(&tool, "tool", "", "judge a call of the tool `NAME`, whose JSON input takes the command's place")
	cmd.Flags().StringVar(&phaseName, "phase", "", "judge it in this `PHASE`")
	cmd.Flags().StringVar(&laneName, "lane", "", "judge it in this `LANE`")
	a.draftFlag(cmd)
	asJSON := jsonFlag(cmd)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; if it belongs to the command, put the command in quotes or after --", err)
	})
	cmd.RunE = a.withGuard(func(cmd *cobra.Command, args []string, guard *dhf.Guard) error {
		call, err := readCall(cmd, args, tool)
		if err != nil {
			return err
		}
		if call.Session, err = a.imagine(phaseName, laneName); err != nil {
			return err
		}
		out := guard.Preview(cmd.Context(), call)
		if *asJSON {
			return printJSON(cmd, out)
		}
		return printOutcome(cmd, out)
	})
	return cmd
}

// imagine returns this shell's session, in another phase or lane if one is named.
func (a *app) imagine(phaseName, laneName string) (s gate.Session, err error) {
	s = a.session()
	s.Lane = cmp.Or(gate.Lane(laneName), s.Lane)
	if phaseName != "" {
		s.Phase, err = phase.Parse(phaseName)
	}
	return s, err
}

func readCall(cmd *cobra.Command, args []string, tool string) (gate.Call, error) {
	words := shellword.Join(args...)
	if len(args) == 1 {
		words = args[0]
	}
	if words == "-" {
		input, err := io.ReadAll(cmd.InOrStdin())
		if err != nil {
			return gate.Call{}, err
		}
		words = string(input)
	}
	switch {
	case words == "":
		return gate.Call{}, errors.New("name a command to explain, as in: dhf explain 'git reset --hard'")
	case tool != "":
		return gate.Call{Tool: tool, Input: []byte(words)}, nil
	}
	return gate.Call{Command: words}, nil
}

func printOutcome(cmd *cobra.Command, out dhf.Outcome) error {
	req := out.Request
	say(cmd, "In %s, lane %s, phase %s.", req.Root, req.Lane, cmp.Or(req.Phase, "none"))
	t := newTable(cmd)
	if len(req.Effects) > 0 {
		t.row()
		t.row("EFFECT", "TIER", "RULE", "ZONE", "WHAT")
	}
	for _, e := range req.Effects {
		tier := string(e.Rating.Tier)
		if e.Rating.Approval {
			tier += "+approval"
		}
		t.row(string(e.Category), tier, cmp.Or(e.Rating.Rule, "-"), cmp.Or(string(e.Zone), "-"), e.String())
	}
	t.row()
	t.row("GATE", "ANSWER", "WHY")
	for _, answer := range out.Answers {
		t.row(answer.Gate, verdict(answer.Decision), cmp.Or(answer.Reason, "-"))
	}
	t.row()
	fmt.Fprintln(t, text.Block("", cmp.Or(out.Message, "dhf would allow this call. [risk_tier="+string(req.Tier())+"]")))
	return t.Flush()
}

func verdict(d gate.Decision) string {
	switch {
	case d.Allow:
		return "allow"
	case d.Shadow:
		return "shadow"
	}
	return "block"
}
