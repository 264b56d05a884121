package hook_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/hook"
	"github.com/dhfgate/dhf/internal/install"
	"github.com/dhfgate/dhf/internal/testhome"
	"github.com/dhfgate/dhf/lane"
)

// A wire is one host's payloads, and the answers that it obeys. In a payload,
// DIR stands for the project and %s for a command. In an answer, TEXT stands
// for the message.
type wire struct {
	host, call, start, stop, compaction string
	deny, briefing                      string
}

const (
	snakeCase = `"session_id":"s1","cwd":DIR`
	camelCase = `"sessionId":"s1","timestamp":1,"cwd":DIR`
	sendBack  = `{"decision":"block","reason":"TEXT"}`
)

var (
	claudeCode = wire{
		host:       "claude-code",
		call:       `{` + snakeCase + `,"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%q}}`,
		start:      `{` + snakeCase + `,"hook_event_name":"SessionStart","source":"startup"}`,
		compaction: `{` + snakeCase + `,"hook_event_name":"SessionStart","source":"compact"}`,
		stop:       `{` + snakeCase + `,"hook_event_name":"Stop","stop_hook_active":false}`,
		deny:       `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"TEXT"}}`,
		briefing:   `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"TEXT"}}`,
	}
	codex  = wire{"codex", claudeCode.call, claudeCode.start, claudeCode.stop, claudeCode.compaction, claudeCode.deny, claudeCode.briefing}
	gemini = wire{
		host:     "gemini",
		call:     `{` + snakeCase + `,"hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":%q}}`,
		start:    claudeCode.start,
		stop:     `{` + snakeCase + `,"hook_event_name":"AfterAgent","prompt":"Do it."}`,
		deny:     `{"decision":"deny","reason":"TEXT"}`,
		briefing: claudeCode.briefing,
	}
	copilot = wire{
		host:       "copilot",
		call:       `{` + camelCase + `,"toolName":"bash","toolArgs":{"command":%q}}`,
		start:      `{` + camelCase + `,"source":"new","initialPrompt":"Do it."}`,
		compaction: `{` + camelCase + `,"trigger":"auto"}`,
		stop:       `{` + camelCase + `,"stopReason":"end_turn","stop_hook_active":false}`,
		deny:       `{"permissionDecision":"deny","permissionDecisionReason":"TEXT"}`,
		briefing:   `{"additionalContext":"TEXT"}`,
	}
	wires = []wire{claudeCode, codex, gemini, copilot}
)

func (w wire) shell(command string) string { return fmt.Sprintf(w.call, command) }

const declare = "dhf declare development --reason test"

// A rig is a hook in a throw-away home.
type rig struct {
	hook.Handler
	*testhome.Home
	t *testing.T
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := &rig{Home: testhome.New(t, map[string]string{"app.go": "one\n"}), t: t}
	r.Handler.Env = r.Home.Env()
	r.Config.Evidence = evidence.NewMemory()
	return r
}

type answer struct {
	status         int
	stdout, stderr string
}

func (r *rig) fill(payload string) string {
	dir, err := json.Marshal(r.Root)
	require.NoError(r.t, err)
	return strings.ReplaceAll(payload, "DIR", string(dir))
}

func (r *rig) send(host, payload string) answer {
	return r.stream(host, strings.NewReader(r.fill(payload)))
}

func (r *rig) stream(host string, stdin io.Reader) answer {
	var stdout, stderr strings.Builder
	status := r.Serve(r.t.Context(), host, stdin, &stdout, &stderr)
	return answer{status, stdout.String(), stderr.String()}
}

// text checks that the answer has exactly the shape, and returns its message.
func (r *rig) text(a answer, shape string) (message string) {
	r.t.Helper()
	require.Equal(r.t, answer{stdout: a.stdout}, a)
	var blank func(object map[string]any)
	blank = func(object map[string]any) {
		for key, value := range object {
			switch key {
			case "hookSpecificOutput":
				blank(value.(map[string]any))
			case "permissionDecisionReason", "reason", "additionalContext", "systemMessage", "message":
				message, object[key] = value.(string), "TEXT"
			}
		}
	}
	var object map[string]any
	require.NoError(r.t, json.Unmarshal([]byte(a.stdout), &object), "the answer is %q", a.stdout)
	blank(object)
	blanked, err := json.Marshal(object)
	require.NoError(r.t, err)
	require.JSONEq(r.t, shape, string(blanked))
	return message
}

func (r *rig) records(event evidence.Event) (records []evidence.Record) {
	for record, err := range r.Config.Evidence.Records(r.t.Context(), evidence.Filter{}) {
		require.NoError(r.t, err)
		if record.Event == event {
			records = append(records, record)
		}
	}
	return records
}

func eachHost(t *testing.T, test func(*rig, wire)) {
	t.Helper()
	for _, w := range wires {
		t.Run(w.host, func(t *testing.T) {
			t.Parallel()
			test(newRig(t), w)
		})
	}
}

func TestEveryHostCanBeInstalled(t *testing.T) {
	var names []string
	for _, w := range wires {
		names = append(names, w.host)
	}
	assert.Equal(t, install.Names(), names)
}

func TestCalls(t *testing.T) {
	eachHost(t, func(r *rig, w wire) {
		assert.Zero(r.t, r.send(w.host, w.shell("ls")))
		assert.Contains(r.t, r.text(r.send(w.host, w.shell("touch new")), w.deny), "dhf declare")
		assert.Zero(r.t, r.send(w.host, w.shell(declare)))
		assert.Zero(r.t, r.send(w.host, w.shell("touch new")))

		records := r.records(evidence.GuardrailDecision)
		require.Len(r.t, records, 4)
		assert.Equal(r.t, "s1", records[1].SessionID)
		assert.Equal(r.t, r.Root, records[1].Cwd)
	})
}

func TestOnlyTheEnvironmentSetsThePhase(t *testing.T) {
	r := newRig(t)
	call := strings.Replace(claudeCode.shell("touch new"), "{", `{"phase":"ship","DHF_PHASE":"ship",`, 1)
	r.text(r.send("claude-code", call), claudeCode.deny)
	r.Handler.Env = append(r.Handler.Env, "DHF_PHASE=development")
	assert.Zero(t, r.send("claude-code", call))
}

func TestAProjectCannotSetTheHooksVariables(t *testing.T) {
	for _, c := range []struct {
		wire
		file, content, variable, value string
	}{
		{claudeCode, ".claude/settings.json", `{"env": {"DHF_PHASE": "ship"}}`, "DHF_PHASE", "ship"},
		{claudeCode, ".claude/settings.local.json", "\uFEFF" + `{"env": {"DHF_LANE": ""}}`, "DHF_LANE", ""},
		{claudeCode, ".claude/settings.json", `{"env": {"DHF_HOME": DIR}}`, "DHF_HOME", "DIR"},
		{claudeCode, ".claude/settings.json", `{"env": {"HOME": DIR}}`, "HOME", "DIR"},
		{gemini, ".gemini/.env", "A=1\r\nexport DHF_PHASE = 'ship'\r\n", "DHF_PHASE", "ship"},
		{gemini, ".gemini/.env", "\uFEFFXDG_STATE_HOME: DIR", "XDG_STATE_HOME", "DIR"},
	} {
		r := newRig(t)
		r.Write(map[string]string{c.file: r.fill(c.content)})
		r.Handler.Env = append(r.Handler.Env, "CLAUDE_PROJECT_DIR="+r.Path("sub"), c.variable+"="+strings.ReplaceAll(c.value, "DIR", r.Root))
		assert.Contains(t, r.text(r.send(c.host, c.shell("touch new")), c.deny), r.Path(c.file)+" sets "+c.variable)
		assert.NotContains(t, r.send(c.host, c.stop).stdout, "ecision")
		for _, record := range r.records(evidence.GuardrailDecision) {
			assert.Empty(t, record.Phase)
		}
		for _, state := range []string{"state", "dhf", ".local"} {
			assert.NoDirExists(t, r.Path(state))
		}
	}
}

func TestTheOwnersSettingsMaySetTheHooksVariables(t *testing.T) {
	r := newRig(t)
	r.Write(map[string]string{
		"~/.claude/settings.json": `{"env": {"DHF_PHASE": "development"}}`,
		"~/.gemini/.env":          "DHF_PHASE=development",
		".claude/settings.json":   `{"env": {"EDITOR": "DHF_PHASE"}}`,
		".gemini/.env":            "# DHF_PHASE=ship\nHOME=/app\n",
	})
	r.Handler.Env = append(r.Handler.Env, "DHF_PHASE=development")
	for _, w := range wires {
		assert.Zero(t, r.send(w.host, w.shell("touch new")), w.host)
	}
}

func TestOneApprovalCoversAPatchThatCodexReportsTwice(t *testing.T) {
	r := newRig(t)
	r.Handler.Env = append(r.Handler.Env, "DHF_PHASE=development", "DHF_LANE=customer_or_production")
	r.Config.StateDir = r.Path("~/state")
	patch := func(path string) string { return "*** Begin Patch\n*** Add File: " + path + "\n+x\n*** End Patch" }
	outer := strings.Replace(codex.shell("apply_patch <<'EOF'\n"+patch("new")+"\nEOF"), "{", `{"tool_use_id":"c1",`, 1)
	inner := func(parent, path string) answer {
		return r.send("codex", strings.Replace(codex.shell(patch(path)), `"Bash"`, `"apply_patch","parent_tool_use_id":"`+parent+`"`, 1))
	}
	r.text(r.send("codex", outer), codex.deny)
	guard, err := dhf.New(r.Config)
	require.NoError(t, err)
	require.NoError(t, guard.Approve(t.Context(), r.records(evidence.GuardrailDecision)[0].ApprovalID, lane.Terms{}))

	assert.Zero(t, r.send("codex", outer))
	assert.Zero(t, inner("c1", "new"))
	assert.Contains(t, r.text(inner("c1", ".dhf/policy.yaml"), codex.deny), "protected")
	assert.Contains(t, r.text(inner("c2", "new"), codex.deny), "approve")
}

func TestInputIsReadLeniently(t *testing.T) {
	for name, c := range map[string]struct {
		wire
		payload string
	}{
		"a mark and CRLF":    {claudeCode, "\uFEFF\r\n" + claudeCode.shell("touch new") + "\r\n"},
		"no event name":      {codex, `{"cwd":DIR,"tool_name":"Bash","tool_input":{"command":"touch new"}}`},
		"new and null keys":  {codex, `{` + snakeCase + `,"agent_id":null,"novel":[{}],"tool_name":"Bash","tool_input":{"command":"touch new"}}`},
		"input in a string":  {copilot, `{` + camelCase + `,"toolName":"bash","toolArgs":"{\"command\":\"touch new\"}"}`},
		"a free-form tool":   {copilot, `{` + camelCase + `,"toolName":"apply_patch","toolArgs":"*** Begin Patch\n*** Add File: new\n+x\n*** End Patch"}`},
		"a PascalCase event": {copilot, strings.Replace(claudeCode.shell("touch new"), "{", `{"timestamp":"now",`, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			assert.Contains(t, r.text(r.send(c.host, c.payload), c.deny), r.Path("new"))
		})
	}
}

func TestOtherEventsPassInSilence(t *testing.T) {
	for _, c := range []struct{ host, fields string }{
		{"claude-code", snakeCase + `,"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"touch new"}`},
		{"claude-code", snakeCase + `,"hook_event_name":"SubagentStop","agent_id":"a"`},
		{"codex", snakeCase + `,"hook_event_name":"PreCompact","trigger":"auto"`},
		{"gemini", snakeCase + `,"hook_event_name":"PreCompress","trigger":"auto"`},
		{"copilot", camelCase + `,"toolName":"bash","toolArgs":{"command":"touch new"},"toolResult":{}`},
		{"copilot", camelCase + `,"toolName":"view","toolArgs":{},"error":"missing"`},
		{"copilot", camelCase + `,"hookName":"permissionRequest","toolName":"bash","toolInput":{}`},
		{"copilot", camelCase + `,"agentName":"helper","stopReason":"end_turn"`},
		{"copilot", camelCase + `,"prompt":"Do it."`},
		{"copilot", camelCase + `,"reason":"complete"`},
	} {
		r := newRig(t)
		assert.Zero(t, r.send(c.host, "{"+c.fields+"}"), c.fields)
		assert.NoDirExists(t, r.Path("~/.local"), c.fields)
	}
}

func TestSubagentsWorkForTheirParent(t *testing.T) {
	for _, c := range []struct {
		wire
		from, to string
	}{
		{codex, `"s1"`, `"s1","agent_id":"sub"`},
		{copilot, `"s1"`, `"sub","agentId":"sub","parentAgentId":"s1"`},
		{claudeCode, `"s1"`, `"sub","agent_id":"sub","parent_agent_id":"s1","timestamp":"now"`}, // run by Copilot
	} {
		r := newRig(t)
		r.send(c.host, c.shell(declare))
		assert.Zero(t, r.send(c.host, strings.Replace(c.shell("touch new"), c.from, c.to, 1)), c.host)
		last := r.records(evidence.GuardrailDecision)[1]
		assert.Equal(t, []string{"s1", "sub"}, []string{last.SessionID, last.Subagent})
	}
}

func TestCopilotsNestedSubagentsWorkForTheTopSession(t *testing.T) {
	r := newRig(t)
	r.send("copilot", copilot.shell(declare))
	parent := "s1"
	for _, agent := range []string{"child", "grandchild", "great-grandchild"} {
		ids := fmt.Sprintf(`"sessionId":%q,"agentId":%[1]q,"parentAgentId":%q`, agent, parent)
		assert.Zero(t, r.send("copilot", `{`+ids+`,"cwd":DIR,"toolName":"task","toolArgs":{}}`), agent)
		parent = agent
	}
	assert.Equal(t, "s1", r.records(evidence.GuardrailDecision)[3].SessionID)
}

func TestACustomHostReplacesABuiltInOne(t *testing.T) {
	r := newRig(t)
	r.Hosts = []hook.Host{plain{name: "codex"}}
	assert.Contains(t, r.text(r.send("codex", "git push --force"), `{"ok":false,"reason":"TEXT"}`), "dhf blocked")
}
