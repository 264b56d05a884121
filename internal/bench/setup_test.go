//go:build unix

package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/testhome"
)

var commandsFile = flag.String("commands", "testdata/commands.jsonl", `JSON Lines with a "command" each, which are judged and never run`)

func commands(b *testing.B) []string {
	b.Helper()
	data, err := os.ReadFile(*commandsFile)
	require.NoError(b, err)
	var all []string
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var line struct{ Command string }
		require.NoError(b, decoder.Decode(&line))
		if line.Command != "" {
			all = append(all, line.Command)
		}
	}
	require.NotEmpty(b, all, "%s has no command", *commandsFile)
	return all
}

// newHome returns a small project with an uncommitted edit.
func newHome(b *testing.B) *testhome.Home {
	b.Helper()
	h := testhome.New(b, map[string]string{
		"README.md": "x\n", "src/app.go": "package app\n", "src/util.go": "package app\n", "docs/guide.md": "x\n", ".gitignore": "build/\n",
	})
	h.Write(map[string]string{"src/app.go": "package edited\n", "build/app": ""})
	return h
}

// build compiles a package with a plain go build, and returns the program.
func build(b *testing.B, pkg string, env ...string) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), filepath.Base(pkg))
	cmd := exec.Command("go", "build", "-o", program, pkg)
	cmd.Env = append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	require.NoError(b, err, "%s", output)
	return program
}

// run runs a program in the project and the development phase, and returns how
// long it took and what it printed.
func run(b *testing.B, h *testhome.Home, stdin []byte, argv ...string) (time.Duration, string) {
	b.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = h.Root, append(h.Env(), "DHF_PHASE=development")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	require.NoError(b, err, "%s: %s", argv, &stderr)
	return elapsed, stdout.String()
}

type object = map[string]any

// event returns a host's payload with the given fields.
func event(b *testing.B, h *testhome.Home, fields object) []byte {
	b.Helper()
	fields["session_id"], fields["sessionId"], fields["cwd"] = "s1", "s1", h.Root
	payload, err := json.Marshal(fields)
	require.NoError(b, err)
	return payload
}

func toolCall(b *testing.B, h *testhome.Home, tool string, input object) []byte {
	b.Helper()
	return event(b, h, object{"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": input})
}

// A sample is a set of timings.
type sample []time.Duration

func (s *sample) time(work func()) {
	start := time.Now()
	work()
	*s = append(*s, time.Since(start))
}

// quantile returns the q-quantile in microseconds.
func (s sample) quantile(q float64) float64 {
	slices.Sort(s)
	return float64(s[int(q*float64(len(s)-1))]) / float64(time.Microsecond)
}
