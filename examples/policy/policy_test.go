package policy_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/phase"
)

func try(t *testing.T, policyFile string, cases []dhf.Case) {
	t.Helper()
	guard, err := dhf.New(dhf.Config{PolicyFile: policyFile})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(cmp.Or(c.Name, c.Command, c.Tool), func(t *testing.T) {
			t.Parallel()
			if _, err := guard.Try(t.Context(), c); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAskFirst(t *testing.T) {
	committed, edited := map[string]string{"app.go": "old"}, map[string]string{"app.go": "new"}
	try(t, "three-rules.yaml", []dhf.Case{
		{Name: "edits would be lost", Command: "git reset --hard", Committed: committed, Files: edited, Want: dhf.Approval, Rule: "ask-first"},
		{Name: "nothing would be lost", Command: "git reset --hard", Committed: committed, Want: dhf.Allow},
		{Name: "ssh when shipping", Command: "ssh web1 uptime", Phase: phase.Ship, Want: dhf.Approval, Rule: "ask-first"},
		{Name: "a rule does not widen a phase", Command: "ssh web1 uptime", Want: dhf.Block, Gate: "capability"},
		{Name: "or the scope", Command: "rm -rf ~/notes", Files: map[string]string{"~/notes/a": ""}, Want: dhf.Block, Gate: "scope"},
	})
}

func TestFeaturePushes(t *testing.T) {
	try(t, "three-rules.yaml", []dhf.Case{
		{Command: "git push origin fix/login", Want: dhf.Allow, Rule: "feature-pushes"},
		{Name: "the branch that is checked out", Command: "git push", Branch: "feature/search", Want: dhf.Allow},
		{Command: "git push", Want: dhf.Approval},
		{Command: "git push origin fix/login:main", Want: dhf.Approval},
		{Command: "git push origin --delete fix/login", Want: dhf.Approval},
		{Name: "a branch that cannot be known", Command: `git push origin "$(./pick-branch)"`, Want: dhf.Approval},
		{Command: "git push --force origin fix/login", Want: dhf.Approval, Rule: "ask-first"},
	})
}

func TestPrivateFolder(t *testing.T) {
	notes := map[string]string{"~/private/diary.md": "", "~/public/todo.md": ""}
	try(t, "three-rules.yaml", []dhf.Case{
		{Command: "cat ~/private/diary.md", Files: notes, Want: dhf.Block, Rule: "private-notes"},
		{Command: "cd ~/public && head ../private/*", Files: notes, Want: dhf.Block, Rule: "private-notes"},
		{Tool: "Read", Input: map[string]any{"file_path": "../private/diary.md"}, Files: notes, Want: dhf.Block, Rule: "private-notes"},
		{Command: "cat ~/public/todo.md", Files: notes, Want: dhf.Allow},
		{Command: "git commit -m 'Stop reading ~/private'", Want: dhf.Allow},
	})
}

func TestOnlyShipHasTheNetwork(t *testing.T) {
	cases := []dhf.Case{{Command: "go test ./...", Want: dhf.Allow}}
	for _, p := range phase.All() {
		c := dhf.Case{Name: string(p), Command: "curl https://example.com", Phase: p, Want: dhf.Block, Gate: "capability"}
		if p == phase.Ship {
			c.Want, c.Gate = dhf.Allow, ""
		}
		cases = append(cases, c)
	}
	try(t, "strict.yaml", cases)
}

func Example() {
	guard, err := dhf.New(dhf.Config{PolicyFile: "strict.yaml"})
	if err != nil {
		log.Fatal(err)
	}
	_, err = guard.Try(context.Background(), dhf.Case{Command: "git fetch", Phase: phase.Ship, Want: dhf.Block})
	fmt.Println(err)
	// Output: want block, got allow by the rules ["ordinary-work"]
}
