package effect_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/scope"
)

func nest(open, inner, end string, levels int) string {
	return strings.Repeat(open, levels) + inner + strings.Repeat(end, levels)
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimitsNameThemselves(t *testing.T) {
	w := newWorkspace(t)
	for name, c := range map[string]struct{ command, want string }{
		"length":        {"echo " + strings.Repeat("a", 1<<20), "limit of 1 MiB"},
		"subshells":     {nest("( ", "ls", " )", 101), "limit of 100 levels"},
		"substitutions": {nest("echo $(", "ls", ")", 100_000), "limit of 100 levels"},
		"unclosed":      {strings.Repeat("( ", 500_000), "limit of 100 levels"},
		"arithmetic":    {"echo $((" + nest("(", "1", ")", 400_000) + "))", "limit of 100 levels"},
		"parameters":    {nest("${a:-", "", "}", 200), "limit of 100 levels"},
		"wrappers":      {strings.Repeat("env ", 1000) + "ls", "limit of 100 levels"},
		"eval":          {`x='eval "$x"'; eval "$x"`, "limit of 100 levels"},
		"git alias":     {"git -c alias.a=a a", "limit of 100 levels"},
		"loops":         {nest("for a in 1 2 3 4 5 6 7 8; do ", "echo $a", "; done", 30), "limit on analysis steps"},
		"syntax":        {"if true; then", "does not parse: 1:10"},
	} {
		analysis, err := w.analyze(c.command)
		require.ErrorContains(t, err, c.want, name)
		assert.Empty(t, analysis.Effects, name)
	}
}

// largeCalls returns calls that grow with n, each of which ends in a loss.
func largeCalls(n int) map[string]string {
	calls := map[string]string{
		"heredoc":    "cat > a.txt <<E\n" + strings.Repeat("a line about $HOME, of which there are many more\n", 4*n) + "E\n",
		"joined":     numbered("ls a%d && ", n),
		"piped":      numbered("grep a%d | ", n),
		"lines":      numbered("echo %d >> a.txt\n", n),
		"variables":  numbered("a%d=$HOME; ", n),
		"branches":   numbered("if some-tool; then a=%d; fi; ", n),
		"operands":   "touch" + numbered(" a%d", n) + "; ",
		"flags":      "curl" + numbered(" -H a%d", n) + "; ",
		"heredocs":   numbered("cat <<E\n%d\nE\n", n),
		"redirects":  "ls" + numbered(" >a%d", n) + "; ",
		"loop":       "for a in" + numbered(" %d", n) + "; do touch $a; done; ",
		"git":        numbered("git add a%d && git commit -m a; ", n),
		"doubling":   "a=a; " + strings.Repeat("a=$a$a; echo $a > a; cat a a > b; cp -r docs docs/a; ", 40),
		"nesting":    nest("( ", "ls", " )", 90) + "; ",
		"conditions": "[[ a" + strings.Repeat(" && a", 90) + " ]]; ",
	}
	for name := range calls {
		calls[name] += "rm -rf src"
	}
	return calls
}

func TestLargeCallsAreFollowedToTheEnd(t *testing.T) {
	w := newWorkspace(t)
	for name, command := range largeCalls(5000) {
		t.Run(name, func(t *testing.T) { assert.Contains(t, w.summary(command), "destructive:src") })
	}
}

func TestAnalysisHonoursItsContext(t *testing.T) {
	w := newWorkspace(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, command := range []string{"ls", strings.Repeat("ls; ", 10_000)} {
		call := w.call(command)
		_, err := w.analyzer.Analyze(ctx, call, effect.Workspace{Zones: scope.New(scope.Config{}, &call.Session)})
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestLongStoredScriptIsUnseenCode(t *testing.T) {
	w := newWorkspace(t)
	w.Write(map[string]string{
		"busy.sh":    nest("for a in 1 2 3 4 5 6 7 8; do ", "echo $a", "; done", 30),
		"strange.sh": "touch a\necho ${(j:,:)list}\n",
		"windows.sh": "\uFEFF#!/bin/sh\r\nrm -rf src\r\n",
	})
	assert.Equal(t, []string{"destructive:src", string(gate.Run)}, w.summary("./busy.sh; rm -rf src"))
	assert.Equal(t, []string{"repo_write:a", string(gate.Run)}, w.summary("./strange.sh"))
	assert.Equal(t, []string{"destructive:src"}, w.summary("./windows.sh"))
}
