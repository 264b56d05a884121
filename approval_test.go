package dhf_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/tier"
)

const push = "git push origin feature/a"

func approve(t *testing.T, guard *dhf.Guard, s gate.Session, command string, terms lane.Terms) string {
	t.Helper()
	out := check(guard, s, command)
	require.False(t, out.Allowed)
	require.NoError(t, guard.Approve(t.Context(), out.ApprovalID, terms), out.Message)
	return out.ApprovalID
}

func TestApprovalIsBoundToSessionAndSubject(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{})
	h.Git("remote", "add", "origin", h.Path("~/origin.git"))
	s, other := h.Session(phase.Development), h.Session(phase.Development)
	other.ID = "another"
	id := approve(t, guard, s, "git commit -am first && "+push, lane.Terms{})

	assert.False(t, check(guard, other, push).Allowed, "another session")
	for _, command := range []string{"git push origin main", "git push fork feature/a", "git push origin --delete feature/a", push + " && git push origin main"} {
		assert.False(t, check(guard, s, command).Allowed, command)
	}
	h.Git("remote", "set-url", "origin", h.Path("~/elsewhere.git"))
	assert.False(t, check(guard, s, push).Allowed, "the remote now leads elsewhere")
	h.Git("remote", "set-url", "origin", h.Path("~/origin.git"))
	assert.Equal(t, []string{tier.Name}, refusers(check(guard, s, "cat .env; "+push)), "later gates still count")
	assert.True(t, guard.Preview(t.Context(), gate.Call{Session: s, Command: push}).Allowed)

	assert.True(t, check(guard, s, "git commit -am reworded && cd src && "+push+" 2>&1 | tail -3").Allowed, "none of the above spent it")
	decisions := records(t, guard, evidence.GuardrailDecision)
	assert.Equal(t, id, decisions[len(decisions)-1].ApprovalID)
	assert.False(t, check(guard, s, push).Allowed, "it is spent")
	assert.ErrorContains(t, guard.Approve(t.Context(), id, lane.Terms{}), "has been used")
}

func TestApprovalOfTheCurrentBranchDoesNotFollowASwitch(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{})
	h.Git("switch", "--quiet", "--create", "topic")
	s := h.Session(phase.Development)
	approve(t, guard, s, "git push origin HEAD", lane.Terms{})

	assert.False(t, check(guard, s, "git switch main && git push origin HEAD").Allowed)
	h.Git("switch", "--quiet", "main")
	assert.False(t, check(guard, s, "git push origin HEAD").Allowed)
}

func TestRacingCallsSpendAnApprovalOnce(t *testing.T) {
	dir, s := t.TempDir(), newHome(t).Session(phase.Development)
	approve(t, newGuard(t, dhf.Config{StateDir: dir}), s, push, lane.Terms{})

	var group sync.WaitGroup
	var allowed atomic.Int32
	for range 12 {
		guard := newGuard(t, dhf.Config{StateDir: dir})
		group.Go(func() {
			out := check(guard, s, push)
			assert.NoError(t, out.Err)
			if out.Allowed {
				allowed.Add(1)
			}
		})
	}
	group.Wait()
	assert.EqualValues(t, 1, allowed.Load())
}

func TestApprovalsLapse(t *testing.T) {
	s := newHome(t).Session(phase.Development)
	synctest.Test(t, func(t *testing.T) {
		guard := newGuard(t, dhf.Config{})
		approve(t, guard, s, push, lane.Terms{})
		time.Sleep(15 * time.Minute)
		approve(t, guard, s, push, lane.Terms{For: 8 * time.Hour, Branch: "feature/*"})

		time.Sleep(7 * time.Hour)
		for command, want := range map[string]bool{push: true, "git push origin feature/b": true, "git push origin main": false, "git push fork feature/a": false} {
			assert.Equal(t, want, check(guard, s, command).Allowed, command)
		}
		time.Sleep(time.Hour)
		assert.False(t, check(guard, s, push).Allowed)
	})
}

func TestProductionLane(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{}), newHome(t).Session(phase.Development)
	s.Lane = lane.CustomerOrProduction
	assert.True(t, check(guard, s, "dhf status").Allowed)

	approve(t, guard, s, "ls", lane.Terms{})
	assert.False(t, check(guard, s, "ls src").Allowed)
	assert.True(t, check(guard, s, "ls").Allowed)

	approve(t, guard, s, "ls", lane.Terms{For: time.Hour})
	assert.True(t, check(guard, s, "touch a").Allowed)
	assert.False(t, check(guard, s, "touch a && "+push).Allowed, "a push is no ordinary call")
}

func TestDeny(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{}), newHome(t).Session(phase.Development)
	id := approve(t, guard, s, push, lane.Terms{For: time.Hour})
	require.NoError(t, guard.Deny(t.Context(), id))

	out := check(guard, s, push)
	assert.Contains(t, out.Message, "A person has denied it.")
	assert.NotContains(t, out.Message, "dhf approve")
	answers := records(t, guard, evidence.Approval)
	assert.Equal(t, []evidence.Decision{evidence.Granted, evidence.Denied}, []evidence.Decision{answers[0].Decision, answers[1].Decision})
}

func TestFaultyTermsGrantNothing(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{}), newHome(t).Session(phase.Development)
	id := check(guard, s, push).ApprovalID
	for want, terms := range map[string]lane.Terms{
		"needs a duration": {Branch: "feature/*"},
		"does not match":   {Branch: "*", For: time.Hour},
		"not a valid glob": {Branch: "[", For: time.Hour},
		"not -1h":          {For: -time.Hour},
	} {
		assert.ErrorContains(t, guard.Approve(t.Context(), id, terms), want)
	}
	assert.ErrorContains(t, guard.Approve(t.Context(), "nonsense", lane.Terms{}), "no request has the id")
	assert.Equal(t, id, check(guard, s, push).ApprovalID, "a retry keeps its request")
}

func TestLostEvidenceDoesNotCostTheApproval(t *testing.T) {
	store := &flakyStore{}
	guard, s := newGuard(t, dhf.Config{Evidence: store}), newHome(t).Session(phase.Development)
	approve(t, guard, s, push, lane.Terms{})

	store.fail = func() error { return errors.New("disk full") }
	assert.False(t, check(guard, s, push).Allowed)
	store.fail = nil
	assert.True(t, check(guard, s, push).Allowed)
}

func TestAuthorizer(t *testing.T) {
	h := newHome(t)
	var asked int
	var approved bool
	var failure error
	guard := newGuard(t, dhf.Config{Authorizer: lane.AuthorizerFunc(func(context.Context, *gate.Request) (bool, error) {
		asked++
		return approved, failure
	})})
	s := h.Session(phase.Development)

	guard.Preview(t.Context(), gate.Call{Session: s, Command: push})
	check(guard, s, "ls")
	check(guard, s, "cat .env; "+push)
	check(guard, h.Session(phase.Review), push)
	assert.Zero(t, asked, "a person is asked only when that decides the call")

	assert.Contains(t, check(guard, s, push).Message, "denied")
	approved = true
	assert.True(t, check(guard, s, push).Allowed)
	failure = errors.New("the window was closed")
	assert.ErrorIs(t, check(guard, s, push).Err, failure)
}

func TestARequestHoldsNoHeredocBody(t *testing.T) {
	guard := newGuard(t, dhf.Config{Policy: "rules: [{id: ask, when: effect.category == 'remote', tier: medium, approval: true}]"})
	out := check(guard, newHome(t).Session(phase.Ship), "ssh host 'cat > notes <<EOF\nthe content\nEOF'")
	require.NotEmpty(t, out.ApprovalID, out.Message)
	approvals, err := guard.Approvals()
	require.NoError(t, err)
	assert.Contains(t, approvals[0].Call, "cat > notes")
	assert.NotContains(t, fmt.Sprint(approvals), "the content")
}

func TestRequestSaysWhatAHiddenHeredocDoes(t *testing.T) {
	guard, s := newGuard(t, dhf.Config{}), newHome(t).Session(phase.Development)
	s.Lane = lane.CustomerOrProduction
	check(guard, s, "sh <<EOF\nrm README.md\nEOF")
	approvals, err := guard.Approvals()
	require.NoError(t, err)
	assert.Contains(t, approvals[0].Call, "# `rm README.md` would delete")
}
