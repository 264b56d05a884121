package dhf_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/lane"
)

func TestTry(t *testing.T) {
	guard, err := dhf.New(dhf.Config{Policy: `
rules:
  - {id: helpers, when: call.subagent, tier: high}
  - {id: faulty, when: 'effect.program == "make" && effect.args[9] == ""', tier: high}
workspaces:
  ~/locked: {phases: {development: {repo_write: false}}}`})
	require.NoError(t, err)
	file := func(name string) map[string]string { return map[string]string{name: "x"} }

	tests := []struct {
		dhf.Case
		fault string
	}{
		{dhf.Case{Command: "touch a", Want: dhf.Allow}, ""},
		{dhf.Case{Command: "touch a", Root: "~/locked/app", Want: dhf.Block, Gate: "capability"}, ""},
		{dhf.Case{Command: "touch a", Lane: lane.CustomerOrProduction, Want: dhf.Approval}, ""},
		{dhf.Case{Command: "touch a", Subagent: true, Want: dhf.Block, Rule: "helpers"}, ""},
		{dhf.Case{Command: "rm -r notes", Files: file("notes/a"), Want: dhf.Block, Rule: "destructive"}, ""},
		{dhf.Case{Command: "rm -r notes", Committed: file("notes/a"), Want: dhf.Allow}, ""},
		{dhf.Case{Command: "git push", Phase: "review", Want: dhf.Block}, ""},
		{dhf.Case{Command: "make", Want: dhf.Block, Gate: "policy"}, ""},

		{dhf.Case{Command: "make", Want: dhf.Block}, `could not be judged`},
		{dhf.Case{Command: "git push", Want: dhf.Allow}, "want allow, got approval"},
		{dhf.Case{Command: "cat .env", Files: file(".env"), Want: dhf.Block, Gate: "scope"}, `by the gate "scope", got ["tier"]`},
		{dhf.Case{Command: "touch a", Want: dhf.Allow, Rule: "mine"}, `by the rule "mine"`},
		{dhf.Case{Command: "ls"}, "needs to want"},
		{dhf.Case{Command: "ls", Want: "alow"}, `did you mean "allow"?`},
		{dhf.Case{Want: dhf.Allow}, "needs either a command"},
		{dhf.Case{Command: "ls", Phase: "shipp", Want: dhf.Allow}, `did you mean "ship"?`},
		{dhf.Case{Command: "ls", Branch: "a b", Want: dhf.Allow}, "invalid initial branch name"},
		{dhf.Case{Command: "ls", Root: "/srv/app", Want: dhf.Allow}, "must start with ~/"},
		{dhf.Case{Command: "ls", Files: file("../../a"), Want: dhf.Allow}, "not in the throw-away home"},
		{dhf.Case{Command: "ls", Committed: file("sub/.Git/config"), Want: dhf.Allow}, "git's own folder"},
	}
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	for _, test := range tests {
		if _, err := guard.Try(t.Context(), test.Case); test.fault == "" {
			assert.NoError(t, err, test.Command)
		} else {
			assert.ErrorContains(t, err, test.fault)
		}
	}
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestPublishedCasesPass(t *testing.T) {
	manual, err := os.ReadFile("docs/policy.md")
	require.NoError(t, err)
	strict, err := os.ReadFile("examples/policy/strict-cases.yaml")
	require.NoError(t, err)
	for policyFile, cases := range map[string][]byte{
		"": regexp.MustCompile("(?m)^cases:[^`]*").Find(manual), "examples/policy/strict.yaml": strict,
	} {
		var file struct{ Cases []dhf.Case }
		_, err := yamlfile.Parse("cases", cases, &file)
		require.NoError(t, err)
		require.NotEmpty(t, file.Cases)
		guard, err := dhf.New(dhf.Config{PolicyFile: policyFile})
		require.NoError(t, err)
		for _, c := range file.Cases {
			_, err := guard.Try(t.Context(), c)
			assert.NoError(t, err)
		}
	}
}
