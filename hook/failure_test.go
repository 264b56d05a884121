package hook_test

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/hook"
)

const shortTimeout = 200 * time.Millisecond

// never returns a reader that neither yields nor ends while the test lasts.
func never(t *testing.T) io.Reader {
	t.Helper()
	reader, writer := io.Pipe()
	t.Cleanup(func() { writer.Close() })
	return reader
}

// failures break the rig, or the payload on its way to it.
var failures = []struct {
	name, cause string
	recorded    bool
	breakIt     func(r *rig, payload string) io.Reader
}{
	{"cut payload", "not valid JSON", true, func(_ *rig, payload string) io.Reader {
		return strings.NewReader(strings.TrimSuffix(payload, "}") + `,"more":"tex`)
	}},
	{"text after the payload", "not valid JSON", true, func(_ *rig, payload string) io.Reader {
		return strings.NewReader(payload + "{}")
	}},
	{"wrong type", "cwd in the host's payload cannot be a JSON number", true, func(_ *rig, payload string) io.Reader {
		return strings.NewReader(strings.Replace(payload, "{", `{"cwd":1,`, 1))
	}},
	{"open stdin", "deadline", true, func(r *rig, payload string) io.Reader {
		r.Timeout = shortTimeout
		return io.MultiReader(strings.NewReader(payload), never(r.t))
	}},
	{"broken policy", "policy.yaml", true, func(r *rig, payload string) io.Reader {
		r.Write(map[string]string{"~/.config/dhf/policy.yaml": "rulez: []\n"})
		return strings.NewReader(payload)
	}},
	{"failed store", "state", false, func(r *rig, payload string) io.Reader {
		r.Config.Evidence = nil
		r.Write(map[string]string{"~/.local/state": "a file"})
		return strings.NewReader(payload)
	}},
	{"no home", "HOME", false, func(r *rig, payload string) io.Reader {
		r.Handler.Env = []string{}
		return strings.NewReader(payload)
	}},
	{"panic", "panic: oops", false, func(r *rig, payload string) io.Reader {
		r.Config.Gates = func(gate.Chain) gate.Chain { panic("oops") }
		return strings.NewReader(payload)
	}},
}

func TestFailuresBlockACall(t *testing.T) {
	for _, failure := range failures {
		t.Run(failure.name, func(t *testing.T) {
			t.Parallel()
			eachHost(t, func(r *rig, w wire) {
				message := r.text(r.stream(w.host, failure.breakIt(r, r.fill(w.shell("ls")))), w.deny)
				assert.Contains(r.t, message, failure.cause)
				assert.Contains(r.t, message, "risk_tier=")
				assert.Regexp(r.t, "doctor|policy check|again", message)
				if failure.recorded {
					records := r.records(evidence.GuardrailDecision)
					require.Len(r.t, records, 1)
					assert.Equal(r.t, "s1", records[0].SessionID)
				}
			})
		})
	}
}

func TestFailuresLetAStopPass(t *testing.T) {
	for _, failure := range failures {
		t.Run(failure.name, func(t *testing.T) {
			t.Parallel()
			eachHost(t, func(r *rig, w wire) {
				if failure.recorded {
					r.edit(w)
				}
				got := r.stream(w.host, failure.breakIt(r, r.fill(w.stop)))
				assert.NotEqual(r.t, 2, got.status)
				assert.NotContains(r.t, got.stdout, "ecision")
				if failure.recorded {
					records := r.records(evidence.UnverifiedStop)
					require.Len(r.t, records, 1)
					assert.Contains(r.t, records[0].Reason, failure.cause)
					assert.Contains(r.t, got.stdout, "unverified")
				}
			})
		})
	}
}

func TestAStuckGuardIsGivenUpOn(t *testing.T) {
	hang := gate.Func(func(context.Context, *gate.Request) (gate.Decision, error) { select {} })
	for name, gates := range map[string]func(gate.Chain) gate.Chain{
		"as it starts": func(gate.Chain) gate.Chain { select {} },
		"in a gate":    func(chain gate.Chain) gate.Chain { return chain.Add("mine", hang) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.Timeout, r.Config.Gates = shortTimeout, gates
			assert.Contains(t, r.text(r.send("codex", codex.shell("ls")), codex.deny), "deadline")
		})
	}
}

func TestAnOversizedPayloadIsReadToItsEnd(t *testing.T) {
	r := newRig(t)
	stdin := strings.NewReader(r.fill(`{` + snakeCase + `,"tool_name":"Write","tool_input":{"content":"` + strings.Repeat("x", 33<<20) + `"}}`))
	assert.Contains(t, r.text(r.stream("codex", stdin), codex.deny), "32 MiB")
	assert.Zero(t, stdin.Len())
	assert.Equal(t, "Write", r.records(evidence.GuardrailDecision)[0].ToolName)
}

func TestAPayloadThatSaysNothingBlocks(t *testing.T) {
	eachHost(t, func(r *rig, w wire) {
		for _, payload := range []string{"", "{}", "null", "[]", "hello"} {
			if got := r.send(w.host, payload); w.host == "gemini" {
				assert.Equal(r.t, 2, got.status)
				assert.Contains(r.t, got.stderr, "dhf blocked")
			} else {
				assert.Contains(r.t, r.text(got, w.deny), "payload")
			}
		}
	})
}

func TestAWrongHostNameBlocksByExitStatus(t *testing.T) {
	for _, c := range []struct {
		name string
		real wire
		want string
	}{
		{"claud-code", claudeCode, `did you mean "claude-code"`},
		{"", copilot, "unknown host"},
		{"claude-code", gemini, "not one of claude-code"},
		{"gemini", codex, "not one of gemini"},
		{"copilot", claudeCode, "not one of copilot"},
		{"codex", copilot, "not one of codex"},
	} {
		r := newRig(t)
		got := r.send(c.name, c.real.shell("ls"))
		assert.Equal(t, answer{status: 2, stderr: got.stderr}, got)
		assert.Contains(t, got.stderr, c.want)
		assert.Len(t, r.records(evidence.GuardrailDecision), 1)
		assert.NotEqual(t, 2, r.send(c.name, c.real.stop).status)
	}
}

type panicking struct{ plain }

func (panicking) Decode([]byte) (hook.Event, error) { panic("decode") }
func (panicking) Encode(hook.Kind, hook.Reply) any  { panic("encode") }

func TestAHostThatPanicsBlocks(t *testing.T) {
	r := newRig(t)
	r.Hosts = []hook.Host{panicking{plain{"mine"}}}
	got := r.send("mine", "ls")
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, "panic: decode")
}

func TestClaudeCodeKeepsItsSettingsWhenHooksAreTurnedOff(t *testing.T) {
	r := newRig(t)
	r.Write(map[string]string{".claude/settings.local.json": `{"disableAllHooks": true}`})
	path, err := json.Marshal(r.Path(".claude/settings.local.json"))
	require.NoError(t, err)
	got := r.send("claude-code", `{`+snakeCase+`,"hook_event_name":"ConfigChange","file_path":`+string(path)+`}`)
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, "disableAllHooks")
	assert.Len(t, r.records(evidence.GuardrailDecision), 1)
}
