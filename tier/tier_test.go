package tier_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/seeded"
	"github.com/dhfgate/dhf/tier"
)

func compile(t require.TestingT, rules ...tier.Rule) *tier.Rules {
	compiled, err := tier.Compile(rules...)
	require.NoError(t, err)
	return compiled
}

func rate(t require.TestingT, rules *tier.Rules, effect gate.Effect) gate.Rating {
	req := &gate.Request{Effects: []gate.Effect{effect}}
	require.NoError(t, rules.Rate(context.Background(), req))
	return req.Effects[0].Rating
}

func brief(rating gate.Rating) string {
	if rating.Approval {
		return string(rating.Tier) + "+approval"
	}
	return string(rating.Tier)
}

func TestDefault(t *testing.T) {
	want := map[gate.Category]string{
		gate.Read: "low", gate.RepoWrite: "medium", gate.Run: "medium", gate.Network: "medium", gate.Subagent: "medium",
		gate.Push: "medium+approval", gate.Release: "medium+approval",
		gate.Remote: "high", gate.Secret: "high", gate.Destructive: "high", gate.DynamicExec: "high",
	}
	for _, category := range gate.Categories() {
		rating := rate(t, tier.Default(), gate.Effect{Category: category})
		assert.Equal(t, want[category], brief(rating), category)
		assert.NotEmpty(t, rating.Rule, category)
		assert.Equal(t, rating.Tier == gate.High, rating.Remedy != "", category)
	}
	assert.Equal(t, gate.Rating{Tier: gate.High}, rate(t, tier.Default(), gate.Effect{Category: "novel"}))
	assert.Equal(t, gate.Rating{Tier: gate.High}, rate(t, new(tier.Rules), gate.Effect{Category: gate.Read}))
}

func TestFirstMatchWins(t *testing.T) {
	rules := compile(t,
		tier.Rule{ID: "first", When: `effect.program == "ssh"`, Tier: gate.Low},
		tier.Rule{ID: "second", When: `effect.program.startsWith("s")`, Tier: gate.Medium},
	).Then(tier.Default())
	for program, rule := range map[string]string{"ssh": "first", "scp": "second", "kubectl": "remote"} {
		assert.Equal(t, rule, rate(t, rules, gate.Effect{Category: gate.Remote, Program: program}).Rule)
	}
}

func TestUnknownPushTarget(t *testing.T) {
	free := func(when string) tier.Rule { return tier.Rule{ID: "free", When: when, Tier: gate.Medium} }
	tests := map[string]struct {
		rules                  []tier.Rule
		feature, main, unknown string
	}{
		"all but main": {
			[]tier.Rule{free(`effect.branch != "main"`)}, "medium", "medium+approval", "medium+approval",
		},
		"not in a list": {
			[]tier.Rule{free(`effect.category == "push" && !(effect.branch in ["main", "master"])`)}, "medium", "medium+approval", "medium+approval",
		},
		"no glob": {
			[]tier.Rule{free(`!["main", "release/*"].exists(p, effect.branch.glob(p))`)}, "medium", "medium+approval", "medium+approval",
		},
		"main first": {
			[]tier.Rule{{ID: "main", When: `effect.branch == "main"`, Tier: gate.High}, free(`true`)}, "medium", "high", "high",
		},
		"any branch": {
			[]tier.Rule{free(`effect.remote == "origin" || effect.branch == "x"`)}, "medium", "medium", "medium",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			rules := compile(t, test.rules...).Then(tier.Default())
			for branch, want := range map[string]string{"fix": test.feature, "main": test.main, "": test.unknown} {
				assert.Equal(t, want, brief(rate(t, rules, gate.Effect{Category: gate.Push, Remote: "origin", Branch: branch})), "branch %q", branch)
			}
		})
	}
}

func TestTighteningNeverLoosens(t *testing.T) {
	someRules := rapid.Custom(func(t *rapid.T) *tier.Rules {
		rules := make([]tier.Rule, rapid.IntRange(0, 3).Draw(t, "count"))
		for i := range rules {
			level := rapid.SampledFrom([]gate.Tier{gate.Low, gate.Medium, gate.High}).Draw(t, "tier")
			rules[i] = tier.Rule{
				ID:       fmt.Sprint(i),
				When:     rapid.SampledFrom([]string{`true`, `false`, `effect.category == "push"`, `effect.branch != "main"`}).Draw(t, "when"),
				Tier:     level,
				Approval: level != gate.High && rapid.Bool().Draw(t, "approval"),
			}
		}
		return compile(t, rules...)
	})
	tiers := []gate.Tier{gate.Low, gate.Medium, gate.High}
	allLow := compile(t, tier.Rule{ID: "rest", When: "true", Tier: gate.Low})
	seeded.Check(t, func(t *rapid.T) {
		owner, repository := someRules.Draw(t, "owner").Then(tier.Default()), someRules.Draw(t, "repository")
		effect := gate.Effect{
			Category: rapid.SampledFrom(gate.Categories()).Draw(t, "category"),
			Branch:   rapid.SampledFrom([]string{"", "main", "fix"}).Draw(t, "branch"),
		}
		a, b := rate(t, owner, effect), rate(t, repository.Then(allLow), effect)
		got := rate(t, owner.TightenedBy(repository), effect)
		assert.Equal(t, tiers[max(slices.Index(tiers, a.Tier), slices.Index(tiers, b.Tier))], got.Tier)
		assert.Equal(t, got.Tier != gate.High && (a.Approval || b.Approval), got.Approval)
	})
}

func TestAFailedRuleIsAnError(t *testing.T) {
	tests := map[string]string{
		`effect.args[500] == "x"`: "index out of bounds",
		`effect.args.all(a, effect.args.all(b, effect.args.all(c, a == b && b == c)))`: "passed the cost limit",
		`effect.program.matches(effect.words)`:                                         "missing closing )",
	}
	for when, want := range tests {
		broken := compile(t, tier.Rule{ID: "broken", When: when, Tier: gate.Low})
		for _, rules := range []*tier.Rules{broken.Then(tier.Default()), tier.Default().TightenedBy(broken)} {
			req := &gate.Request{Effects: []gate.Effect{
				{Category: gate.Read, Words: "(", Args: make([]string, 100), Rating: gate.Rating{Tier: gate.Low}},
			}}
			err := rules.Rate(t.Context(), req)
			assert.ErrorContains(t, err, `rule "broken"`)
			assert.ErrorContains(t, err, want)
			assert.Equal(t, gate.High, req.Tier())
		}
	}
}

func TestRateStopsWithItsContext(t *testing.T) {
	late := errors.New("too late")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(late)
	assert.ErrorIs(t, tier.Default().Rate(ctx, &gate.Request{Effects: []gate.Effect{{Category: gate.Read}}}), late)
}

func TestCompileErrors(t *testing.T) {
	good := tier.Rule{ID: "good", When: "true", Tier: gate.Low}
	tests := []struct {
		rule      tier.Rule
		key, want string
	}{
		{tier.Rule{When: "true", Tier: gate.Low}, "id", `rule 2: it needs an "id"`},
		{good, "id", "same id"},
		{tier.Rule{ID: "a\nb", When: "true", Tier: gate.Low}, "id", "one line"},
		{tier.Rule{ID: "a", Tier: gate.Low}, "when", "needs a condition"},
		{tier.Rule{ID: "a", When: strings.Repeat("!", 9000), Tier: gate.Low}, "when", "at most 8192"},
		{tier.Rule{ID: "a", When: "true"}, "tier", `needs a "tier"`},
		{tier.Rule{ID: "a", When: "true", Tier: "hihg"}, "tier", `did you mean "high"?`},
		{tier.Rule{ID: "a", When: "true", Tier: gate.High, Approval: true}, "approval", "no approval lifts"},
		{tier.Rule{ID: "a", When: "true", Tier: gate.Low, Reason: string(make([]byte, 501))}, "reason", "at most 500"},
		{tier.Rule{ID: "a", When: "true", Tier: gate.Low, Remedy: string(make([]byte, 501))}, "remedy", "at most 500"},
		{tier.Rule{ID: "a", When: "effect.zoen == ''", Tier: gate.Low}, "when", `rule "a": unknown field`},
	}
	for _, test := range tests {
		_, err := tier.Compile(good, test.rule)
		var fault *tier.RuleError
		require.ErrorAs(t, err, &fault, test.want)
		assert.Equal(t, 1, fault.Index)
		assert.Equal(t, test.key, fault.Key)
		assert.ErrorContains(t, fault, test.want)
	}
}

func TestARulesWordsAreOneLine(t *testing.T) {
	rules := compile(t, tier.Rule{ID: "a", When: "true", Tier: gate.High, Reason: "One.\n  Two\x1b[0m.\n"})
	assert.Equal(t, `One. Two\x1b[0m.`, rate(t, rules, gate.Effect{}).Reason)
}

func TestGate(t *testing.T) {
	const sentence = "`ssh prod` would act on another machine."
	tests := map[string]struct {
		rating         gate.Rating
		own            string
		reason, remedy string
	}{
		"low":             {rating: gate.Rating{Tier: gate.Low}},
		"approval":        {rating: gate.Rating{Tier: gate.Medium, Approval: true}},
		"unrated":         {gate.Rating{}, "", sentence + " No rule rates it, so it counts as high.", "Find another way"},
		"unknown tier":    {gate.Rating{Tier: "mild", Rule: "r"}, "", sentence + ` The policy's rule "r" rates it high.`, "Find another way"},
		"rule's words":    {gate.Rating{Tier: gate.High, Rule: "r", Reason: "Why.", Remedy: "How."}, "", sentence + " Why.", "How."},
		"effect's remedy": {gate.Rating{Tier: gate.High, Rule: "r", Remedy: "How."}, "Better.", sentence, "Better."},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			req := &gate.Request{Approved: true, Effects: []gate.Effect{
				{Category: gate.Read, Rating: gate.Rating{Tier: gate.Low}},
				{Category: gate.Remote, Words: "ssh prod", Remedy: test.own, Rating: test.rating},
			}}
			decision, err := tier.Gate().Check(t.Context(), req)
			require.NoError(t, err)
			assert.Equal(t, test.reason == "", decision.Allow)
			assert.Equal(t, test.reason, decision.Reason)
			assert.Contains(t, decision.Remedy, test.remedy)
			if !decision.Allow {
				assert.Same(t, &req.Effects[1], decision.Effect)
			}
		})
	}
}
