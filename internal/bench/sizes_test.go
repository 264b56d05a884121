//go:build unix

package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/testhome"
)

// process reports the median time of a whole process, after one run that fills its caches.
func process(b *testing.B, name string, h *testhome.Home, stdin []byte, argv ...string) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		_, answer := run(b, h, stdin, argv...)
		require.NotRegexp(b, `gate=(input|effect|state|policy|evidence) .*\\n`, answer, "the hook failed")
		var times sample
		for b.Loop() {
			elapsed, _ := run(b, h, stdin, argv...)
			times = append(times, elapsed)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(times.quantile(0.5)/1000, "p50-ms")
	})
}

// BenchmarkEvents times each event of each host.
func BenchmarkEvents(b *testing.B) {
	status := object{"command": "git status"}
	snakeCase := func(call, shell, stop string) map[string]object {
		return map[string]object{
			"call":    {"hook_event_name": call, "tool_name": shell, "tool_input": status},
			"start":   {"hook_event_name": "SessionStart", "source": "startup"},
			"compact": {"hook_event_name": "SessionStart", "source": "compact"},
			"stop":    {"hook_event_name": stop},
		}
	}
	hosts := map[string]map[string]object{
		"claude-code": snakeCase("PreToolUse", "Bash", "Stop"),
		"codex":       snakeCase("PreToolUse", "Bash", "Stop"),
		"gemini":      snakeCase("BeforeTool", "run_shell_command", "AfterAgent"),
		"copilot": {
			"call":    {"toolName": "bash", "toolArgs": status},
			"start":   {"source": "new"},
			"compact": {"trigger": "auto"},
			"stop":    {"stopReason": "end_turn"},
		},
	}
	delete(hosts["gemini"], "compact")
	program := build(b, stockCommand)
	for _, host := range slices.Sorted(maps.Keys(hosts)) {
		h := newHome(b)
		for _, kind := range slices.Sorted(maps.Keys(hosts[host])) {
			process(b, host+"/"+kind, h, event(b, h, hosts[host][kind]), program, "hook", host)
		}
	}
}

// BenchmarkLargeCalls times the hook on calls of a size, and of ten times that.
func BenchmarkLargeCalls(b *testing.B) {
	h, program := newHome(b), build(b, stockCommand)
	for _, n := range []int{500, 5000} {
		content := strings.Repeat("const line = \"about eighty bytes of source text, with quotes, for a large file\"\n", 2*n)
		var patch, joined strings.Builder
		for i := range n {
			fmt.Fprintf(&patch, "*** Add File: src/file%d.go\n+package app\n", i)
			fmt.Fprintf(&joined, "echo %d > src/file%[1]d.txt && ", i)
		}
		kilobytes := len(content) / 1000
		for _, c := range []struct {
			name, host, tool string
			input            object
		}{
			{fmt.Sprint("write-KB/", kilobytes), "claude-code", "Write", object{"file_path": "big.go", "content": content}},
			{fmt.Sprint("heredoc-KB/", kilobytes), "claude-code", "Bash", object{"command": "cat > big.go <<'END'\n" + content + "END"}},
			{fmt.Sprint("patch-files/", n), "codex", "apply_patch", object{"command": "*** Begin Patch\n" + patch.String() + "*** End Patch"}},
			{fmt.Sprint("joined-commands/", n), "claude-code", "Bash", object{"command": joined.String() + "true"}},
		} {
			process(b, c.name, h, toolCall(b, h, c.tool, c.input), program, "hook", c.host)
		}
	}
}

// BenchmarkLargeTree times what looks at a tree of so many tracked files, and as many in node_modules.
func BenchmarkLargeTree(b *testing.B) {
	program := build(b, stockCommand)
	for _, n := range []int{5000, 50_000} {
		files := map[string]string{".gitignore": "node_modules/\n", "check.sh": "grep -q package src/0/0.go\n"}
		for i := range n {
			files[fmt.Sprintf("src/%d/%d.go", i/100, i)] = "package app\n"
			files[fmt.Sprintf("node_modules/%d/%d.js", i/100, i)] = ""
		}
		h := testhome.New(b, files)
		name := func(s string) string { return fmt.Sprint(s, "/", n) }
		process(b, name("git-status-alone"), h, nil, "git", "status", "--porcelain")
		for _, c := range [][2]string{
			{"rm-tracked", "rm -rf src"}, {"rm-output", "rm -rf node_modules"},
			{"find-delete", "find . -name '*.orig' -delete"}, {"git-clean", "git clean -fdx"},
		} {
			process(b, name(c[0]), h, toolCall(b, h, "Bash", object{"command": c[1]}), program, "hook", "claude-code")
		}
		process(b, name("verify"), h, nil, program, "verify", "--", "sh", "check.sh")
		process(b, name("status"), h, nil, program, "status")
	}
}

// BenchmarkCommands times the commands on a log of so many records.
func BenchmarkCommands(b *testing.B) {
	program := build(b, stockCommand)
	for _, n := range []int{10_000, 100_000} {
		h := newHome(b)
		fillLog(b, h, n)
		h.Write(map[string]string{"~/draft.yaml": manyRules(12)})
		for _, c := range [][]string{
			{"explain", "explain", "git status"}, {"status", "status"},
			{"log", "log"}, {"log-blocks", "log", "--decision", "block", "--json"}, {"log-verify", "log", "verify"},
			{"report", "report", "--output", h.Path("~/report.html")}, {"replay", "policy", "replay", "--policy", h.Path("~/draft.yaml")},
		} {
			process(b, fmt.Sprint(c[0], "/", n), h, nil, append([]string{program}, c[1:]...)...)
		}
	}
}
