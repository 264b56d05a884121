//go:build unix

package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"

	"github.com/dhfgate/dhf/internal/check"
)

func TestProvesNothing(t *testing.T) {
	for want, commands := range map[bool][]string{
		true: {
			"true", "/bin/true", "echo tests pass", "env CI=1 timeout 5s true", "env", "ls -l", "go version", "pytest --help", "git status",
			"sh -c 'exit 0'", "bash -ec 'cd src && echo ok; :'", "sh -c 'go test ./... || true'", "sh -c ''", `sh -c 'sh -c "(true)"'`,
			"bash -lc 'make 2>&1 | tail -5'", "sh -c 'make; echo done'", "sh -c 'if make; then echo ok; else echo bad; fi'",
		},
		false: {
			"go test ./...", "false", "test -f out", "./check.sh", "sh check.sh", "git diff --check", "timeout 60 make", "pytest -k version",
			"sh -c 'echo boom; exit 3'", "sh -c 'make && echo ok'", "sh -c 'make || exit'", "sh -c 'make || exit $?'", "sh -c '$RUN'", "sh -c '! ls *.orig'",
			"bash -o pipefail -c 'make | tail'", "sh -ec 'make; echo done'", "sh -c 'set -e; make; echo done'", "sh -c 'echo y | make'",
			"sh -c 'if make; then echo ok; else false; fi'",
		},
	} {
		for _, command := range commands {
			argv, err := shell.Fields(command, nil)
			require.NoError(t, err)
			assert.Equal(t, want, check.ProvesNothing(argv), command)
		}
	}
}

func TestRun(t *testing.T) {
	const token = "hunter2hunter2hunter2"
	for name, test := range map[string]struct {
		script   string
		exitCode int
		output   string
	}{
		"a pass keeps its last lines": {"seq 9", 0, "7\n8\n9"},
		"a failure keeps its signs": {
			"seq 50; echo 'FAIL: TestX'; echo 'want 2'; seq 400000; exit 3", 3,
			"…\nFAIL: TestX\nwant 2\n…\n399989\n399990\n399991\n399992\n399993\n399994\n399995\n399996\n399997\n399998\n399999\n400000",
		},
		"colours and progress bars": {`printf '1%%\r\033[31mdone\033[0m\r\n' >&2`, 0, "done"},
		"a failure in a pipeline":   {"(echo bad; exit 4) | tail", 4, "bad"},
		"a failure before the end":  {"false; echo done", 1, ""},
		"a signal":                  {"kill -9 $$", 137, ""},
	} {
		t.Run(name, func(t *testing.T) {
			exitCode, output, err := check.Command{Argv: check.Shell(test.script)}.Run(t.Context(), nil, nil)
			require.NoError(t, err)
			assert.Equal(t, test.exitCode, exitCode)
			assert.Equal(t, test.output, output)
		})
	}

	t.Run("credentials are streamed but not kept", func(t *testing.T) {
		var stream strings.Builder
		command := check.Command{Argv: check.Shell("echo got $API_TOKEN"), Env: []string{"API_TOKEN=" + token}}
		_, output, err := command.Run(t.Context(), &stream, nil)
		require.NoError(t, err)
		assert.Contains(t, stream.String(), token)
		assert.Contains(t, output, "got ")
		assert.NotContains(t, output, token)
	})

	t.Run("a missing program", func(t *testing.T) {
		exitCode, output, err := check.Command{Argv: []string{"no-such-program"}}.Run(t.Context(), nil, nil)
		require.NoError(t, err)
		assert.Equal(t, 127, exitCode)
		assert.Contains(t, output, "no-such-program")
	})
}

func FuzzProvesNothing(f *testing.F) {
	f.Add("go test ${X:-y} $((1/0)) || true")
	f.Add("cat <(true) $(false) ~root")
	f.Fuzz(func(t *testing.T, script string) {
		argv := []string{"sh", "-c", script}
		assert.Equal(t, check.ProvesNothing(argv), check.ProvesNothing(append([]string{"env"}, argv...)))
	})
}
