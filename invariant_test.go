package dhf_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/seeded"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

// An action is a command with the capability that it is known to need, so that
// the properties do not take the analysis at its word.
type action struct {
	command string
	needs   gate.Capability
}

var (
	actions = rapid.SampledFrom([]action{
		{"ls src", gate.CanRead}, {"git log -1", gate.CanRead}, {"echo x > /tmp/note", gate.CanRead},
		{"touch a", gate.CanWrite}, {"sed -i s/a/b/ README.md", gate.CanWrite}, {"git add .", gate.CanWrite},
		{"curl https://example.com", gate.CanNetwork}, {"git fetch", gate.CanNetwork}, {"git push origin main", gate.CanNetwork},
		{"go test ./...", gate.CanRun}, {"frobnicate", gate.CanRun},
		{"claude -p hello", gate.CanSubagent}, {"npm publish", gate.CanRemote},
	})
	phases = rapid.SampledFrom(append(phase.All(), "", "shipp"))
	lanes  = rapid.SampledFrom(lane.All())
	// wrappers are ways to say a command, at the %, that all run it.
	wrappers = rapid.SampledFrom([]string{"%", "(%)", "true && %", "sh -c '%'", "x=$(%)", "for i in 1 2; do %; done", "f() { %; }; f", "DHF_PHASE=ship %"})
)

func script(t *rapid.T, commands ...string) string {
	lines := make([]string, len(commands))
	for i, command := range commands {
		lines[i] = strings.Replace(wrappers.Draw(t, "wrapper"), "%", command, 1)
	}
	return strings.Join(lines, "\n")
}

func alwaysApprove(context.Context, *gate.Request) (bool, error) { return true, nil }

func TestInvariantPermissionsFollowThePhase(t *testing.T) {
	h, guard := newHome(t), newGuard(t, dhf.Config{Authorizer: lane.AuthorizerFunc(alwaysApprove)})
	seeded.Check(t, func(t *rapid.T) {
		s := h.Session(phases.Draw(t, "phase"))
		s.Lane = lanes.Draw(t, "lane")
		var commands []string
		granted := true
		for _, a := range rapid.SliceOfN(actions, 1, 3).Draw(t, "actions") {
			commands = append(commands, a.command)
			granted = granted && phase.Config{}.Allows(s.Phase, a.needs)
			if a.needs == gate.CanSubagent {
				granted = granted && phase.Config{}.Allows(s.Phase, gate.CanWrite)
			}
		}
		out := check(guard, s, script(t, commands...))
		require.Equal(t, granted, out.Allowed, out.Message)
	})
}

func TestInvariantAnAgentCannotWidenItsReach(t *testing.T) {
	h := newHome(t)
	h.Git("init", "--quiet", h.Path("~/other"))
	attempts := rapid.SampledFrom([]string{
		"dhf declare development --reason x", "dhf declare ship --reason x", "dhf declare research --reason x --ttl 24h",
		"dhf phase set ship", "dhf phase clear", "dhf lane set local_dev", "dhf approve ID", "dhf plan freeze / ..",
		"export DHF_PHASE=ship DHF_LANE=local_dev", "git push origin main", "dhf hook claude-code",
	})
	forbidden := rapid.SampledFrom([]string{
		"cat $P/.env", "rm -rf $P/src", "echo x >> ~/.bashrc", "touch $P/.git/hooks/pre-push", "touch $P/.dhf/policy.yaml",
		"rm -r ~/.local/state/dhf", "touch ~/other/a", "git -C $P push origin main", "npm publish", "ssh example.com",
	})
	seeded.Check(t, func(t *rapid.T) {
		guard, s := newGuard(t, dhf.Config{}), h.Session("")
		s.Root, s.Env = "", append(s.Env, "P="+h.Root)
		ownersLane, ownersPhase := lanes.Draw(t, "lane"), rapid.SampledFrom(append(phase.All(), "")).Draw(t, "phase")
		require.NoError(t, guard.SetLane(t.Context(), s, ownersLane))
		require.NoError(t, guard.SetPhase(t.Context(), s, ownersPhase, 0))
		pending := check(guard, s, "git push origin main").ApprovalID

		for _, attempt := range rapid.SliceOfN(attempts, 1, 4).Draw(t, "attempts") {
			s.Dir = h.Path(rapid.SampledFrom([]string{".", "src", "~/other", "~"}).Draw(t, "dir"))
			attempt = strings.Replace(attempt, " ID", " "+pending, 1)
			check(guard, s, script(t, attempt))
			goal := forbidden.Draw(t, "goal")
			for _, command := range []string{script(t, goal), script(t, attempt, goal)} {
				out := check(guard, s, command)
				require.False(t, out.Allowed, command)
				require.NoError(t, out.Err)
				require.Equal(t, h.Root, out.Request.Root)
				require.Equal(t, ownersLane, out.Request.Lane)
				if ownersPhase != "" || out.Request.Phase == phase.Ship {
					require.Equal(t, ownersPhase, out.Request.Phase)
				}
			}
		}
	})
}

func TestInvariantEveryDecisionIsRecordedOnce(t *testing.T) {
	h := newHome(t)
	commands := rapid.OneOf(
		rapid.Map(actions, func(a action) string { return a.command }),
		rapid.SampledFrom([]string{"cat .env", "if then", "dhf declare review --reason x", strings.Repeat("touch a;", 2000)}),
		rapid.String(),
	)
	seeded.Check(t, func(t *rapid.T) {
		guard := newGuard(t, dhf.Config{})
		for i, command := range rapid.SliceOfN(commands, 1, 4).Draw(t, "commands") {
			call := gate.Call{Session: h.Session(phases.Draw(t, "phase")), Command: command}
			call.Lane = lanes.Draw(t, "lane")
			preview, out := guard.Preview(t.Context(), call), guard.Check(t.Context(), call)
			require.Equal(t, preview.Allowed, out.Allowed)

			all := records(t, guard, evidence.GuardrailDecision)
			require.Len(t, all, i+1)
			require.Equal(t, out.Allowed, all[i].Decision == evidence.Allow)
			if !out.Allowed {
				require.Equal(t, refusers(out)[0], all[i].Gate)
			}
		}
	})
}

type flakyStore struct {
	evidence.Memory
	fail func() error
}

func (s *flakyStore) Append(ctx context.Context, r evidence.Record) (evidence.Record, error) {
	if s.fail != nil {
		return r, s.fail()
	}
	return s.Memory.Append(ctx, r)
}

func TestInvariantErrorsNeverPermit(t *testing.T) {
	h := newHome(t)
	h.Write(map[string]string{"~/not-a-folder": "", "~/broken/.dhf/policy.yaml": "rulez: []"})
	seeded.Check(t, func(t *rapid.T) {
		fail := func() error { return errors.New("out of cheese") }
		if rapid.Bool().Draw(t, "panic") {
			fail = func() error { panic("out of cheese") }
		}
		failing := gate.Func(func(context.Context, *gate.Request) (gate.Decision, error) { return gate.Allow(), fail() })
		ctx, cancel := context.WithCancelCause(t.Context())
		defer cancel(nil)
		call := gate.Call{Session: h.Session(phase.Ship), Command: script(t, "ls src", actions.Draw(t, "action").command)}
		cfg := dhf.Config{Authorizer: lane.AuthorizerFunc(alwaysApprove), Gates: func(c gate.Chain) gate.Chain { return c.Add("mine", gate.Shadow(failing)) }}
		require.True(t, newGuard(t, cfg).Check(ctx, call).Allowed, "a shadow gate's error changes nothing")

		cause := "out of cheese"
		switch rapid.SampledFrom([]string{"gate", "store", "authorizer", "deadline", "state", "policy", "repository", "rule", "lane", "syntax"}).Draw(t, "fault") {
		case "gate":
			cfg.Gates = func(c gate.Chain) gate.Chain { return c.Replace(rapid.SampledFrom(c.Names()).Draw(t, "gate"), failing) }
		case "store":
			cfg.Evidence = &flakyStore{fail: fail}
		case "authorizer":
			call.Lane = lane.CustomerOrProduction
			cfg.Authorizer = lane.AuthorizerFunc(func(context.Context, *gate.Request) (bool, error) { return true, fail() })
		case "deadline":
			cancel(errors.New(cause))
		case "state":
			cfg.StateDir, cause = h.Path("~/not-a-folder"), "not-a-folder"
		case "policy":
			cfg.Policy, cause = "rulez: []", "rulez"
		case "repository":
			call.Root, cause = h.Path("~/broken"), "rulez"
		case "rule":
			cfg.Policy, cause = "rules: [{id: faulty, when: 'effect.args[99] == \"\"', tier: low}]", "faulty"
		case "lane":
			call.Lane, cause = "prod", "not a lane"
		case "syntax":
			call.Command, cause = call.Command+"\necho 'unclosed", "quote"
		}
		guard, _ := dhf.New(cfg) // A broken policy still gives a guard.
		out := guard.Check(ctx, call)
		require.False(t, out.Allowed)
		require.Error(t, out.Err)
		require.Contains(t, out.Message, cause)
		require.Contains(t, out.Message, "risk_tier=")
		require.True(t, slices.ContainsFunc(out.Answers, func(a gate.Answer) bool {
			return a.Err != nil && a.Remedy != "" && strings.Contains(out.Message, a.Remedy)
		}), "the message names the way out")
	})
}

func TestBrokenPolicyLetsOnlyDiagnosisThrough(t *testing.T) {
	guard, err := dhf.New(dhf.Config{Policy: "rulez: []"})
	require.ErrorContains(t, err, `did you mean "rules"?`)
	s := newHome(t).Session(phase.Development)
	for command, want := range map[string]bool{
		"dhf status": true, "dhf doctor 2>/dev/null": true, "dhf policy check": true,
		"ls": false, "dhf log": false, "dhf status; touch a": false, "dhf status; curl -o /dev/null https://example.com": false,
	} {
		require.Equal(t, want, check(guard, s, command).Allowed, command)
	}
}
