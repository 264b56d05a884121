//go:build unix

package dhf_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
)

func (w *worker) refusal(command string) string {
	return w.guard.Check(w.tb.Context(), gate.Call{Session: w.Session, Command: command}).Message
}

func TestASessionThatStartsInALinkedWorktree(t *testing.T) {
	w := newWorker(t, dhf.Config{})
	main, linked := w.Root, w.home.Path("~/linked")
	w.home.Git("worktree", "add", linked)
	w.Root, w.Dir = "", linked
	assert.Empty(t, w.refusal("touch ../project/a.txt x && git add -A && git commit -m x && git stash && git clean -fd && git rebase main"))
	for _, command := range []string{"touch ../project/.claude/settings.local.json", "rm -r ../project/.dhf", "cd ../project && git worktree remove ../linked"} {
		assert.Contains(t, w.refusal(command), "gate=scope", command)
	}
	require.NoError(t, w.guard.SetLane(t.Context(), w.Session, lane.OperatorLiveDemo))

	w.home.Git("worktree", "remove", linked)
	w.Dir = main
	w.write("a.txt", "fine")
	assert.Contains(t, w.refusal("touch .git/hooks/pre-commit"), "gate=scope")
	assert.Equal(t, "returned", ending(w.stop()))
	status, err := w.guard.Status(t.Context(), w.Session)
	require.NoError(t, err)
	assert.Equal(t, lane.OperatorLiveDemo, status.Lane)
}

func TestAnEnforcedPlanHoldsInEachWorktree(t *testing.T) {
	w := newWorker(t, dhf.Config{Policy: "plan: {enforce: true}", CLI: "dhf"})
	w.home.Git("worktree", "add", w.home.Path("~/linked"))
	w.call(gate.Call{Command: "dhf plan freeze 'src/['"}) // The command refuses it, so it freezes nothing.
	w.call(gate.Call{Command: "dhf plan freeze 'src/**'"})
	assert.Empty(t, w.refusal("touch ../linked/src/a && git worktree add ../new && touch ../new/src/a"))

	const drifting = "touch x ../linked/y"
	assert.Contains(t, w.refusal(drifting), "cd "+w.Root+" && dhf plan freeze x y")
	require.NoError(t, w.guard.WidenPlan(t.Context(), w.Session, "x", "y"))
	assert.Empty(t, w.refusal(drifting))
	assert.Empty(t, w.peer("next").refusal("touch z"), "to widen one task's plan confined the next")
}

func TestWorkInALinkedWorktree(t *testing.T) {
	for _, place := range []string{"inner", "~/beside"} {
		w := newWorker(t, dhf.Config{})
		linked := w.home.Path(place)
		w.home.Git("worktree", "add", linked)
		w.write(filepath.Join(linked, "a.txt"), "fine")
		w.verify()
		assert.Contains(t, w.stop().Message, "cd "+linked+" && dhf verify", "a pass in the root says nothing of it")

		w.Dir = linked
		w.verify()
		assert.Equal(t, "checkpoint", ending(w.stop()))
	}
}

func TestAWorktreeThatIsAddedAndEditedInOneCall(t *testing.T) {
	for _, place := range []string{"inner", "~/beside", "~/.cache/scratch"} {
		for then, want := range map[string]string{
			"true":                         "free",
			"./setup":                      "free",
			"echo x >a.txt":                "returned",
			"./generate":                   "returned",
			"./generate && git commit -am": "returned",
		} {
			t.Run(place+" "+then, func(t *testing.T) {
				t.Parallel()
				w := newWorker(t, dhf.Config{})
				linked := w.home.Path(place)
				w.run("git worktree add "+place+" && cd "+place+" && "+then, nil)
				w.home.Git("worktree", "add", linked)
				if want == "returned" {
					w.home.Write(map[string]string{filepath.Join(linked, "a.txt"): "x"})
				}
				if strings.Contains(then, "commit") {
					w.home.Git("-C", linked, "commit", "-am", "x")
				}
				out := w.stop()
				require.Equal(t, want, ending(out), out.Message)
				assert.Equal(t, out.Return, strings.Contains(out.Message, "You changed a.txt in "+linked+","), out.Message)
			})
		}
	}
}
