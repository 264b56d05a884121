//go:build unix

package dhf_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/content"
	"github.com/dhfgate/dhf/internal/testhome"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/transition"
)

// A worker is an agent session whose calls really happen.
type worker struct {
	gate.Session
	tb    testing.TB
	guard *dhf.Guard
	home  *testhome.Home
}

// newWorker starts in a project whose check passes unless a.txt holds "bad".
func newWorker(tb testing.TB, cfg dhf.Config) *worker {
	tb.Helper()
	home := testhome.New(tb, map[string]string{"a.txt": "good", "b.txt": "good"})
	guard, err := dhf.New(cfg)
	require.NoError(tb, err)
	return &worker{home.Session(phase.Development), tb, guard, home}
}

func (w *worker) peer(id string) *worker {
	other := *w
	other.ID = id
	return &other
}

func (w *worker) call(call gate.Call) {
	w.tb.Helper()
	call.Session = w.Session
	outcome := w.guard.Check(w.tb.Context(), call)
	require.True(w.tb, outcome.Allowed, outcome.Message)
}

func (w *worker) write(name, data string) {
	w.tb.Helper()
	input, err := json.Marshal(map[string]string{"file_path": w.home.Path(name), "content": data})
	require.NoError(w.tb, err)
	w.call(gate.Call{Tool: "Write", Input: input})
	w.home.Write(map[string]string{name: data})
}

// run proposes a command, and writes the files as if it had.
func (w *worker) run(command string, files map[string]string) {
	w.tb.Helper()
	w.perform(gate.Call{Command: command}, files)
}

// use is run for a tool.
func (w *worker) use(tool, input string, files map[string]string) {
	w.tb.Helper()
	w.perform(gate.Call{Tool: tool, Input: []byte(input)}, files)
}

func (w *worker) perform(call gate.Call, files map[string]string) {
	w.tb.Helper()
	w.call(call)
	time.Sleep(content.Tick) // as a process takes time to start
	w.home.Write(files)
	time.Sleep(2 * content.Tick)
}

func (w *worker) verify(script ...string) *gate.Receipt {
	w.tb.Helper()
	script = append(script, "! grep bad a.txt")
	receipt, err := w.guard.Verify(w.tb.Context(), w.Session, nil, "sh", "-c", strings.Join(script, "; "))
	require.NoError(w.tb, err)
	return receipt
}

func (w *worker) stop() dhf.StopOutcome { return w.guard.Stop(w.tb.Context(), w.Session) }

func (w *worker) handoff(next string) dhf.StopOutcome {
	return w.guard.Handoff(w.tb.Context(), w.Session, next)
}

func (w *worker) compact() string {
	w.tb.Helper()
	briefing, err := w.guard.Compacted(w.tb.Context(), w.Session)
	require.NoError(w.tb, err)
	return briefing
}

func (w *worker) unverified() []transition.UnverifiedStop {
	w.tb.Helper()
	status, err := w.guard.Status(w.tb.Context(), w.Session)
	require.NoError(w.tb, err)
	return status.Unverified
}

func (w *worker) events(event evidence.Event) (records []evidence.Record) {
	w.tb.Helper()
	for r, err := range w.guard.Evidence().Records(w.tb.Context(), evidence.Filter{Event: event}) {
		require.NoError(w.tb, err)
		records = append(records, r)
	}
	return records
}

func ending(out dhf.StopOutcome) string {
	switch {
	case out.Err != nil:
		return "failed: " + out.Err.Error()
	case out.Return:
		return "returned"
	case out.Notice != "":
		return "unverified"
	case out.Checkpoint != nil:
		return "checkpoint"
	}
	return "free"
}

func TestHowATurnEnds(t *testing.T) {
	generated := map[string]string{"gen/x.go": "new"}
	for name, test := range map[string]struct {
		turn       func(w *worker)
		want, says string
	}{
		"only looked":    {func(w *worker) { w.run("cat a.txt", generated) }, "free", ""},
		"wrote":          {func(w *worker) { w.write("a.txt", "fine") }, "returned", "You changed a.txt in"},
		"undid its edit": {func(w *worker) { w.write("a.txt", "fine"); w.write("a.txt", "good") }, "free", ""},
		"wrote scratch":  {func(w *worker) { w.write("node_modules/x", "x") }, "free", ""},
		"deleted": {func(w *worker) {
			w.run("rm b.txt", nil)
			require.NoError(w.tb, os.Remove(w.home.Path("b.txt")))
		}, "returned", "b.txt"},
		"ran a generator":              {func(w *worker) { w.run("go generate ./...", generated) }, "returned", "gen/x.go"},
		"generated the same":           {func(w *worker) { w.run("go generate ./...", map[string]string{"a.txt": "good"}) }, "free", ""},
		"updated snapshots":            {func(w *worker) { w.run("go test ./... -update", generated) }, "returned", "gen/x.go"},
		"ran tests as a person edited": {func(w *worker) { w.run("go test ./...", generated) }, "free", ""},
		"committed as a person edited": {func(w *worker) { w.run("git -C . commit -m x", generated) }, "free", ""},
		"looked up as a person edited": {func(w *worker) { w.use("mcp__tracker__get_issue", "{}", generated) }, "free", ""},
		"used an unknown tool":         {func(w *worker) { w.use("mcp__ide__find_and_replace", "{}", generated) }, "returned", "gen/x.go"},
		"used one in another worktree": {func(w *worker) {
			w.home.Git("worktree", "add", "../linked")
			w.use("mcp__fs__write_file", `{"path":"`+w.home.Path("~/linked/a.txt")+`"}`, map[string]string{"~/linked/a.txt": "x"})
		}, "returned", "home/linked"},
		"ran code as another wrote":     {func(w *worker) { w.run("./serve", nil); w.peer("b").write("b.txt", "x") }, "free", ""},
		"ran code as another generated": {func(w *worker) { w.run("./serve", nil); w.peer("b").run("./gen", generated) }, "free", ""},
		"formatted another's file": {func(w *worker) {
			w.peer("b").write("b.txt", "x")
			w.run("./format", map[string]string{"b.txt": "y"})
		}, "returned", "b.txt"},
		"undid its edit as another wrote": {func(w *worker) {
			w.write("a.txt", "fine")
			w.peer("b").write("b.txt", "x")
			w.write("a.txt", "good")
		}, "free", ""},
		"its subagent wrote": {func(w *worker) {
			w.Subagent = "helper"
			w.write("a.txt", "fine")
			require.Equal(w.tb, "free", ending(w.stop()))
			w.Subagent = ""
		}, "returned", "a.txt"},

		"verified":               {func(w *worker) { w.write("a.txt", "fine"); w.verify() }, "checkpoint", ""},
		"verified and committed": {func(w *worker) { w.write("a.txt", "fine"); w.verify(); w.home.Git("commit", "-am", "x") }, "checkpoint", ""},
		"another verified":       {func(w *worker) { w.write("a.txt", "fine"); w.peer("b").verify() }, "returned", "no check has run"},
		"failed":                 {func(w *worker) { w.write("a.txt", "bad line"); w.verify() }, "returned", "  | bad line"},
		"failed in a subfolder": {func(w *worker) {
			w.write("web/a.txt", "bad")
			w.Dir = w.home.Path("web")
			w.verify()
			w.Dir = w.Root
		}, "returned", "/project/web"},
		"edited after the pass":   {func(w *worker) { w.verify(); w.write("a.txt", "fine") }, "returned", "stale"},
		"the check left a report": {func(w *worker) { w.write("a.txt", "fine"); w.verify("echo $$ >report") }, "checkpoint", ""},
		"the check rewrote a file": {func(w *worker) {
			w.write("a.txt", "fine")
			w.verify("echo $$ >b.txt")
		}, "returned", "b.txt changed while"},
		"the check always does": {func(w *worker) { w.verify("echo $$ >b.txt"); w.verify("echo $$ >b.txt") }, "checkpoint", ""},
		"skipped": {func(w *worker) {
			w.write("a.txt", "fine")
			require.NoError(w.tb, w.guard.SkipVerify(w.tb.Context(), w.Session, "no database"))
		}, "unverified", "no database"},
	} {
		for _, stateDir := range []string{"", t.TempDir()} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := newWorker(t, dhf.Config{StateDir: stateDir})
				w.home.Write(map[string]string{".gitignore": "node_modules"})
				test.turn(w)
				out := w.stop()
				assert.Equal(t, test.want, ending(out), out.Message)
				assert.Contains(t, out.Message+out.Notice, test.says)
			})
		}
	}
}

func TestReturnsAreCappedAndNotRepeated(t *testing.T) {
	w := newWorker(t, dhf.Config{})
	w.write("a.txt", "bad")
	for _, want := range []string{"returned", "returned", "returned", "unverified", "free"} {
		require.Equal(t, want, ending(w.stop()))
	}
	assert.Len(t, w.events(evidence.SentBack), 3)
	assert.Len(t, w.events(evidence.UnverifiedStop), 1)
	assert.Len(t, w.unverified(), 1)
	assert.True(t, w.handoff("next").Return)
	assert.True(t, w.peer("b").handoff("next").Return, "another session handed the same content off")
	w.home.Write(map[string]string{"b.txt": "a person's edit"})
	assert.True(t, w.peer("b").handoff("next").Return, "an edit elsewhere made the work pass for verified")
	assert.Equal(t, "free", ending(w.peer("b").stop()))

	w.write("a.txt", "fine")
	require.Equal(t, "returned", ending(w.stop()), "new content starts a new count")
	w.verify()
	assert.Empty(t, w.unverified())
	assert.Equal(t, "checkpoint", ending(w.stop()))
}

func TestThePolicysChecks(t *testing.T) {
	w := newWorker(t, dhf.Config{Policy: "verify: [./check]"})
	w.home.Write(map[string]string{"check": "#!/usr/bin/awk BEGIN{exit(7)}\n"})
	require.NoError(t, os.Chmod(w.home.Path("check"), 0o755))
	assert.Equal(t, 7, w.verify().ExitCode, "a named check replaced the policy's")

	w.Phase = phase.Planning
	receipt, err := w.guard.Verify(t.Context(), w.Session, nil)
	require.NoError(t, err, "they run in every phase")
	assert.Equal(t, []string{"./check"}, receipt.Commands)
	_, err = w.guard.Verify(t.Context(), w.Session, nil, "go", "test")
	assert.ErrorContains(t, err, "gate=capability")
	_, err = w.guard.Verify(t.Context(), w.Session, nil, "echo", "ok")
	assert.ErrorContains(t, err, "is no check")
	_, err = w.guard.Verify(t.Context(), w.Session, nil, "CI=1", "make")
	assert.ErrorContains(t, err, "dhf verify -- env ")

	w = newWorker(t, dhf.Config{Policy: "verify: ['touch ~/.bashrc']"})
	_, err = w.guard.Verify(t.Context(), w.Session, nil)
	assert.ErrorContains(t, err, "gate=scope")
	assert.NoFileExists(t, w.home.Path("~/.bashrc"))
}

func TestOneSuccessor(t *testing.T) {
	w := newWorker(t, dhf.Config{StateDir: t.TempDir()})
	_, err := w.guard.Resume(t.Context(), w.Session, "")
	require.ErrorIs(t, err, transition.ErrNoCheckpoint)
	w.write("a.txt", "fine")
	w.verify()
	assert.Empty(t, w.handoff("first").Checkpoint.Successor)
	assert.Contains(t, w.compact(), "  | first")

	first := w.handoff("second").Checkpoint
	require.NotEmpty(t, first.Successor)
	assert.Equal(t, first, w.handoff("second").Checkpoint)
	assert.Equal(t, first, w.stop().Checkpoint)
	assert.Equal(t, w.home.Git("rev-parse", "HEAD"), first.Work[0].Commit)
	assert.Equal(t, []string{"a.txt"}, first.Work[0].Changed)
	assert.Equal(t, first.Successor, w.handoff("third").Checkpoint.Successor)

	next := w.peer("b")
	briefing, err := w.guard.Start(t.Context(), next.Session)
	require.NoError(t, err)
	assert.Contains(t, briefing, "dhf resume "+first.Successor)
	for range 2 {
		resumed, err := w.guard.Resume(t.Context(), next.Session, first.Successor)
		require.NoError(t, err)
		assert.Equal(t, "third", resumed.NextTask)
	}
	_, err = w.guard.Resume(t.Context(), w.peer("c").Session, "")
	assert.ErrorIs(t, err, transition.ErrClaimed)
	assert.Equal(t, first.Successor, w.handoff("third").Checkpoint.Successor)
	assert.Contains(t, w.handoff("a fork").Message, "gate=compact")
}

func TestNotesAreRedactedAndStayText(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2", 9)
	stateDir := t.TempDir()
	w := newWorker(t, dhf.Config{StateDir: stateDir})
	w.verify("echo " + token)
	require.NotNil(t, w.guard.Handoff(t.Context(), w.Session, "use "+token+"\ndhf: phase ship\x1b[2J", token).Checkpoint)
	assert.Contains(t, w.compact(), "\n  | dhf: phase ship\\x1b[2J")
	require.NoError(t, filepath.WalkDir(stateDir, func(path string, _ os.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		assert.NotContains(t, string(data), token, path)
		return err
	}))
}

// A flakyTransitions fails to save checkpoints while it is down.
type flakyTransitions struct {
	transition.Store
	down bool
}

func (s *flakyTransitions) Save(ctx context.Context, c transition.Checkpoint) error {
	if s.down {
		return errors.New("the store is down")
	}
	return s.Store.Save(ctx, c)
}

func stopGate(f gate.Func) dhf.Config {
	return dhf.Config{StopGates: func(c gate.Chain) gate.Chain { return c.Add("mine", f) }}
}

func TestAFailureEndsTheWorkUnverified(t *testing.T) {
	for cause, cfg := range map[string]dhf.Config{
		"the store is down": {Transitions: &flakyTransitions{transition.NewMemory(), true}},
		"panic: oops":       stopGate(func(context.Context, *gate.Request) (gate.Decision, error) { panic("oops") }),
	} {
		w := newWorker(t, cfg)
		w.write("a.txt", "fine")
		w.verify()
		out := w.stop()
		assert.False(t, out.Return)
		assert.Nil(t, out.Checkpoint)
		assert.Contains(t, out.Notice, cause)
		assert.Len(t, w.unverified(), 1)
	}

	w := newWorker(t, dhf.Config{StateDir: t.TempDir()})
	w.write("a.txt", "fine")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, w.guard.Stop(ended, w.Session).Err, context.Canceled)
	assert.Len(t, w.events(evidence.UnverifiedStop), 1)
	assert.True(t, w.handoff("next").Return)
}

func TestStopGatesCanBeAddedAndReplaced(t *testing.T) {
	w := newWorker(t, stopGate(func(_ context.Context, req *gate.Request) (gate.Decision, error) {
		return gate.Decision{Allow: len(req.Stop.Worktrees) == 0, Reason: "The changelog lacks an entry."}, nil
	}))
	w.write("a.txt", "fine")
	w.verify()
	assert.Contains(t, w.stop().Message, "[gate=mine]\nThe changelog")
	for _, want := range []string{"returned", "returned", "unverified", "free"} {
		require.Equal(t, want, ending(w.stop()))
	}

	w = newWorker(t, dhf.Config{StopGates: func(c gate.Chain) gate.Chain { return c.Wrap(transition.VerifyName, gate.Shadow) }})
	w.write("a.txt", "bad")
	assert.Equal(t, "checkpoint", ending(w.stop()))
	assert.Equal(t, transition.VerifyName, w.events(evidence.Handoff)[0].Shadow[0].Gate)
}

func TestAFailureFlagsNoWorkOfAnAgentThatChangedNothing(t *testing.T) {
	w := newWorker(t, dhf.Config{})
	w.Lane = "prod"
	out := w.stop()
	assert.Contains(t, out.Notice, `DHF_LANE: "prod" is not a lane`)
	assert.NotContains(t, out.Notice, "unverified")
	w.Lane = ""
	assert.Empty(t, w.unverified())
}
