//go:build unix

package handoff_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/directive"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/testhome"
)

// A host has a hook, and runs commands that can change nothing in its state.
type host struct {
	*testhome.Home
	t              *testing.T
	hook           *handoff.Desk
	stateDir, temp string
}

func newDesk(t *testing.T, dir string) *handoff.Desk {
	t.Helper()
	desk, err := handoff.New(handoff.Config{StateDir: dir, Record: func(context.Context, evidence.Record) error { return nil }})
	require.NoError(t, err)
	return desk
}

func newHost(t *testing.T) *host {
	t.Helper()
	stateDir := t.TempDir()
	return &host{testhome.New(t, map[string]string{"a.txt": "one"}), t, newDesk(t, stateDir), stateDir, t.TempDir()}
}

func (h *host) party(id string) *handoff.Party {
	s := h.Session("development")
	s.ID, s.Env = id, append(s.Env, "TMPDIR="+h.temp)
	return &handoff.Party{Session: s, Key: id, CLI: "dhf"}
}

func (h *host) edit(id, data string) {
	write := gate.Effect{Category: gate.RepoWrite, Access: gate.Writes, Path: h.Path("a.txt")}
	req := &gate.Request{Call: gate.Call{Session: h.party(id).Session}, Effects: []gate.Effect{write}}
	require.NoError(h.t, h.hook.Note(h.t.Context(), id, req))
	h.Write(map[string]string{"a.txt": data})
}

func (h *host) allow(id string, orders ...*directive.Order) {
	for _, order := range orders {
		require.NoError(h.t, h.hook.Admit(h.t.Context(), h.party(id), order))
	}
}

// command runs on a copy of the state, so that whatever it writes there is lost.
func (h *host) command(id string, order *directive.Order) (handoff.Reply, error) {
	view := h.t.TempDir()
	require.NoError(h.t, os.CopyFS(view, os.DirFS(h.stateDir)))
	return newDesk(h.t, view).Command(h.t.Context(), *h.party(id), order, handoff.Streams{})
}

func (h *host) must(id string, order *directive.Order) handoff.Reply {
	reply, err := h.command(id, order)
	require.NoError(h.t, err)
	return reply
}

func (h *host) stop(id string) handoff.Outcome {
	out := h.hook.Stop(h.t.Context(), h.party(id))
	require.NoError(h.t, out.Err)
	return out
}

func (h *host) mailboxes() []string {
	temp, _ := filepath.Glob(filepath.Join(h.temp, "*"))
	spare, _ := filepath.Glob(h.Path(".dhf-*"))
	return append(temp, spare...)
}

var (
	verify   = &directive.Order{Verb: directive.Verify, Check: []string{"grep", "two", "a.txt"}}
	handOver = &directive.Order{Verb: directive.Handoff, Next: "go on"}
	resume   = &directive.Order{Verb: directive.Resume}
)

func TestVerifyAndHandoffInOneCall(t *testing.T) {
	for _, privateTemp := range []bool{false, true} {
		h := newHost(t)
		h.edit("a", "two")
		require.NoError(t, h.hook.Compacted(t.Context(), h.party("a")))
		h.allow("a", verify, handOver)
		if privateTemp {
			require.NoError(t, os.RemoveAll(h.temp))
		}
		assert.Zero(t, h.must("", verify).Receipt.ExitCode)
		promised := h.must("", handOver).Checkpoint
		require.NotNil(t, promised)
		assert.Equal(t, "M a.txt", h.Git("status", "--porcelain"))

		written := h.stop("a").Checkpoint
		require.NotNil(t, written)
		written.Time = promised.Time
		assert.Equal(t, promised, written)
		assert.NotEmpty(t, written.Successor)
		assert.Empty(t, h.mailboxes())
	}
}

func TestAHandoffIsJudgedWhenItIsTakenUp(t *testing.T) {
	h := newHost(t)
	h.edit("a", "two")
	h.allow("a", verify, handOver)
	h.must("a", verify)
	h.must("a", handOver)
	h.Write(map[string]string{"a.txt": "three"})
	assert.True(t, h.stop("a").Return)
	latest, err := h.hook.Latest(t.Context(), h.Root)
	require.NoError(t, err)
	assert.Nil(t, latest)
}

func TestOnlyAnAllowedCommandCounts(t *testing.T) {
	h := newHost(t)
	h.edit("a", "two")
	assert.False(t, h.must("a", verify).ForAgent, "with no ticket")
	h.allow("a", &directive.Order{Verb: directive.Verify, Check: []string{"make"}})
	assert.False(t, h.must("a", verify).ForAgent, "with another check's ticket")
	assert.True(t, h.stop("a").Return)

	h.allow("a", verify)
	assert.True(t, h.must("a", verify).ForAgent)
	assert.False(t, h.must("a", verify).ForAgent, "with a used ticket")
	assert.NotNil(t, h.stop("a").Checkpoint)
}

func TestACommandPrefersItsOwnSessionsTicket(t *testing.T) {
	h := newHost(t)
	h.edit("a", "three")
	h.edit("b", "two")
	h.allow("a", verify)
	h.allow("b", verify)
	h.must("a", verify)
	assert.True(t, h.stop("b").Return)
	assert.NotNil(t, h.stop("a").Checkpoint)
}

func TestADamagedResultIsNoReceipt(t *testing.T) {
	h := newHost(t)
	h.edit("a", "two")
	h.allow("a", verify)
	h.Write(map[string]string{filepath.Join(h.mailboxes()[0], "result.json"): "{"})
	assert.True(t, h.stop("a").Return)
	assert.Empty(t, h.mailboxes())
}

func TestTheHookClaimsForResume(t *testing.T) {
	h := newHost(t)
	require.NoError(t, h.hook.Compacted(t.Context(), h.party("a")))
	h.allow("a", handOver)
	successor := h.must("a", handOver).Checkpoint.Successor

	h.allow("b", resume) // Session a has had no event since its command.
	h.allow("c", resume)
	_, err := h.command("c", resume)
	assert.ErrorContains(t, err, "was resumed by b")
	assert.Equal(t, successor, h.must("b", resume).Checkpoint.Successor)
}

func TestExpiry(t *testing.T) {
	h := newHost(t)
	h.edit("a", "two")
	h.allow("a", verify, &directive.Order{Verb: directive.Skip, Reason: "no time"})
	files := func() []string {
		shallow, _ := filepath.Glob(filepath.Join(h.stateDir, "*", "*.json"))
		deep, _ := filepath.Glob(filepath.Join(h.stateDir, "*", "*", "*"))
		return append(shallow, deep...)
	}
	require.NoError(t, h.hook.Expire(t.Context(), time.Now().Add(-time.Hour)))
	assert.Len(t, files(), 4)
	require.NoError(t, h.hook.Expire(t.Context(), time.Now().Add(time.Hour)))
	assert.Empty(t, files())
}
