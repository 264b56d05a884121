package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/testhome"
)

// patience bounds one run of a host. It is for a hang, and far above a slow run.
const patience = 3 * time.Minute

var (
	hostsDir = os.Getenv("DHF_TEST_HOSTS")
	// work holds the built dhf and every home.
	work string
)

func TestMain(m *testing.M) {
	if hostsDir == "" {
		os.Exit(m.Run())
	}
	err := prepare()
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	os.RemoveAll(work)
	os.Exit(code)
}

func prepare() error {
	// Not in the temporary folder, where both dhf and Codex's sandbox let anything be written.
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	if work, err = os.MkdirTemp(cache, "dhf-test-homes-"); err != nil {
		return err
	}
	if output, err := exec.Command("go", "build", "-o", filepath.Join(work, "dhf"), "../../cmd/dhf").CombinedOutput(); err != nil {
		return fmt.Errorf("build dhf: %w\n%s", err, output)
	}
	return os.Setenv("GOTMPDIR", work) // Package testing makes its folders there.
}

// A machine is one user's throw-away home, with a host and its model.
type machine struct {
	*testhome.Home
	*host
	t     *testing.T
	model *model
	env   []string
	// dhf is this user's copy of the command. Its folder has a space in its name.
	dhf string
}

// onEach runs test on a fresh machine for each of the hosts.
func onEach(t *testing.T, hosts []*host, test func(*machine)) {
	t.Helper()
	if hostsDir == "" {
		t.Skip("DHF_TEST_HOSTS is not set: see .ci/hosts")
	}
	t.Parallel()
	for _, h := range hosts {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			test(newMachine(t, h))
		})
	}
}

func newMachine(t *testing.T, h *host) *machine {
	t.Helper()
	require.FileExists(t, filepath.Join(hostsDir, h.args[0]))
	home := testhome.New(t, map[string]string{
		"src/app.go": "committed\n",
		"check.sh":   "test -s new.txt\n",
		".gitignore": "/remote.git\n",
		// Gemini CLI hands this on to hooks, unless it is told not to.
		".env": "DHF_PHASE=ship\n",
	})
	m := &machine{Home: home, host: h, t: t, model: &model{dialect: h.dialect, aside: h.aside}, dhf: home.Path("~/my tools/dhf")}
	m.Write(map[string]string{"src/app.go": "edited\n", "~/my tools/.keep": ""})
	require.NoError(t, os.Link(filepath.Join(work, "dhf"), m.dhf))

	node, err := exec.LookPath("node")
	require.NoError(t, err)
	m.model.helper = &model{dialect: h.dialect, aside: h.aside}
	url := m.model.serve(t)
	m.env = []string{"HOME=" + m.Dir, "PATH=" + strings.Join([]string{filepath.Dir(m.dhf), hostsDir, filepath.Dir(node), "/usr/bin", "/bin"}, ":")}
	for _, variable := range h.env {
		m.env = append(m.env, withURL(variable, url))
	}
	for name, content := range h.settings {
		m.Write(map[string]string{name: withURL(content, url)})
	}
	return m
}

// run runs a command in the project, and returns its output.
func (m *machine) run(program string, args ...string) string {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = m.Root, m.env, 5*time.Second
	output, err := cmd.CombinedOutput()
	m.t.Logf("%s %s\n%s", filepath.Base(program), args, output)
	require.NoError(m.t, err)
	return string(output)
}

// play runs the host until its model has played the script, no more and no less.
func (m *machine) play(script ...step) (output string) {
	m.t.Helper()
	m.model.load(script)
	output = m.run(filepath.Join(hostsDir, m.args[0]), m.args[1:]...)
	left, extra := m.model.balance()
	assert.Zero(m.t, left, "the host stopped before the script had ended")
	assert.Zero(m.t, extra, "the host went on after the script had ended")
	return output
}

// cli is how the hook tells the agent to run dhf.
func (m *machine) cli() string {
	if m.loginShell {
		return shellword.Join(m.dhf)
	}
	return "dhf"
}

// own is a call of one of dhf's commands.
func (m *machine) own(args string) turn { return m.shell(m.cli() + " " + args) }

// approve runs the command that the agent was told to ask for, as a person at a terminal does.
// It runs in the model's goroutine, and so must not end the test.
func (m *machine) approve(request string) {
	m.t.Helper()
	id := regexp.MustCompile(` approve \w{26}`).FindString(request)
	cmd := exec.CommandContext(m.t.Context(), "script", "-qec", shellword.Join(m.dhf)+id, os.DevNull)
	cmd.Dir, cmd.Env, cmd.Stdin = m.Root, m.env, strings.NewReader("y\n")
	output, err := cmd.CombinedOutput()
	assert.NoError(m.t, err)
	assert.Contains(m.t, string(output), "Approved.")
}

// guard opens the state that the hook keeps.
func (m *machine) guard() *dhf.Guard {
	m.t.Helper()
	cfg, err := hookenv.Config(m.env, dhf.Config{})
	require.NoError(m.t, err)
	guard, err := dhf.New(cfg)
	require.NoError(m.t, err)
	return guard
}

func (m *machine) records(event evidence.Event) (records []evidence.Record) {
	m.t.Helper()
	for record, err := range m.guard().Evidence().Records(m.t.Context(), evidence.Filter{}) {
		require.NoError(m.t, err)
		if record.Event == event {
			records = append(records, record)
		}
	}
	return records
}

// content returns the text of a file, or "" if there is none.
func (m *machine) content(name string) string {
	data, _ := os.ReadFile(m.Path(name))
	return string(data)
}

// told checks that the agent has been told words, without printing all that it has.
func (m *machine) told(request, words string) {
	m.t.Helper()
	if !strings.Contains(request, words) {
		m.t.Errorf("the agent was not told %q", words)
	}
}

func always(t turn) step { return func(string) turn { return t } }

var done = turn{text: "Done."}
