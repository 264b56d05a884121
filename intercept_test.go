package dhf_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/phase"
)

func TestInterceptAnswersEveryRemedy(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{VerifyWith: dhf.NoSandbox})
	s := h.Session("")
	answer := func(command string) string {
		t.Helper()
		out := guard.Intercept(t.Context(), gate.Call{Session: s, Command: command})
		require.True(t, out.Answered, out.Message)
		require.False(t, out.Allowed, "nothing is left to run")
		return out.Message
	}

	assert.Equal(t, "The phase is development.", answer("dhf declare development --reason 'greet' 2>&1"))
	assert.Equal(t, "The plan is frozen.", answer("dhf plan freeze 'src/**'"))
	assert.Contains(t, answer("dhf status"), `"phase":"development","phase_source":"agent"`)
	require.True(t, guard.Intercept(t.Context(), gate.Call{Session: s, Command: "echo hello > src/a.txt"}).Allowed)
	h.Write(map[string]string{"src/a.txt": "hello\n"})

	assert.Contains(t, answer("dhf handoff --next translate"), "dhf verify")
	assert.Contains(t, answer("dhf verify -- grep bye src/a.txt"), "failed with exit code 1")
	assert.True(t, guard.Stop(t.Context(), s).Return)
	assert.Equal(t, "hello\nThe checks passed.", answer("cd src && dhf verify -- grep hello a.txt"))
	assert.Contains(t, answer("dhf handoff --next translate"), "| translate")
	assert.Contains(t, answer("dhf resume"), "| translate")
	assert.Contains(t, answer("dhf verify --skip 'no database'"), "unverified")

	s.Phase = phase.Review
	assert.Contains(t, answer("dhf declare development --reason more"), "stays review")
}

func TestInterceptDoesNoPartOfACall(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{})
	const declare = "dhf declare development --reason work"
	for _, command := range []string{
		declare + " && make", "ls; " + declare, declare + " | head", declare + " > /dev/null", declare + "$(date)", "sh -c '" + declare + "'",
	} {
		out := guard.Intercept(t.Context(), gate.Call{Session: h.Session(""), Command: command})
		assert.False(t, out.Allowed || out.Answered, command)
		assert.Contains(t, out.Message, "a call of its own", command)
	}
	assert.Empty(t, records(t, guard, evidence.Declaration))
}

func TestInterceptRunsNoBlockedCheck(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{VerifyWith: dhf.NoSandbox})
	out := guard.Intercept(t.Context(), gate.Call{Session: h.Session(phase.Review), Command: "dhf verify -- cp README.md copy.md"})
	assert.Equal(t, []string{phase.CapabilityName}, refusers(out))
	assert.NoFileExists(t, h.Path("copy.md"))
}

func TestInterceptRunsChecksOnlyAsTheHarnessSays(t *testing.T) {
	h := newHome(t)
	call := gate.Call{Session: h.Session(phase.Development), Command: "dhf verify -- cp README.md copy.md"}
	verifyWith := func(argv ...string) string {
		cfg := dhf.Config{VerifyWith: func(string, []string) []string { return argv }}
		return newGuard(t, cfg).Intercept(t.Context(), call).Message
	}
	assert.Contains(t, newGuard(t, dhf.Config{}).Intercept(t.Context(), call).Message, "Config.VerifyWith")
	assert.Contains(t, verifyWith(), "does not run the check")
	assert.Contains(t, verifyWith("echo", "from the sandbox"), "from the sandbox")
	assert.NoFileExists(t, h.Path("copy.md"))
}

func TestInterceptNamesTheCommandsThatWork(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{})
	for _, command := range []string{"dhf log", "dhf verify -- true", "dhf handoff"} {
		out := guard.Intercept(t.Context(), gate.Call{Session: h.Session(phase.Development), Command: command})
		assert.False(t, out.Allowed || out.Answered, command)
		assert.Contains(t, out.Message, "dhf handoff --next TASK", command)
	}
}

func TestASessionNeedsAnID(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{}), newHome(t).Session(phase.Development)
	s.ID = ""
	assert.ErrorContains(t, check(guard, s, "ls").Err, "Session.ID is empty")
	assert.ErrorContains(t, guard.Stop(t.Context(), s).Err, "Session.ID is empty")
	assert.True(t, guard.Preview(t.Context(), gate.Call{Session: s, Command: "ls"}).Allowed)
}

func TestAHarnessToolIsNeverMisread(t *testing.T) {
	type input struct{ Script string }
	guard := newGuard(t, dhf.Config{Tools: map[string]effect.ToolFunc{
		"Bash": effect.Describe(func(in input) effect.Description { return effect.Description{Command: in.Script} }),
	}})
	s := newHome(t).Session(phase.Development)
	for call, want := range map[string]string{
		`bash {"script": "git reset --hard"}`:                 "by the field command",
		`write_file {"name": "~/.bashrc"}`:                    "by the field file_path or path, which is missing",
		`Bash {"script": "git reset --hard"}`:                 "category=destructive",
		`Bash {"script": "git reset --hard", "SCRIPT": "ls"}`: `the field "script" is given twice`,
		`Bash {"script": 1}`:                                  "cannot unmarshal",
	} {
		tool, input, _ := strings.Cut(call, " ")
		assert.Contains(t, guard.Check(t.Context(), gate.Call{Session: s, Tool: tool, Input: []byte(input)}).Message, want, call)
	}
}

func TestRemediesSendAPersonOnlyToACommandThatExists(t *testing.T) {
	h := newHome(t)
	for command, call := range map[string]gate.Call{
		"DHF_PHASE":     {Session: h.Session(phase.Review), Command: "touch a"},
		"dhf phase set": {Session: h.Session(""), Command: "terraform apply"},
		"dhf approve":   {Session: h.Session(phase.Development), Command: push},
		"dhf doctor":    {Command: "ls"},
	} {
		for cli, named := range map[string]bool{"": false, "dhf": true} {
			out := newGuard(t, dhf.Config{StateDir: t.TempDir(), CLI: cli}).Intercept(t.Context(), call)
			assert.Equal(t, named, strings.Contains(out.Message, command), out.Message)
		}
	}
}
