package policy_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/tier"
)

func TestFaults(t *testing.T) {
	const rule = "rules:\n  - id: a\n    tier: low\n"
	// The sign § stands before the character that the fault should point to.
	tests := map[string]string{
		"§rule: []":                                                       `unknown key "rule"; did you mean "rules"?`,
		"version: §2":                                                     "reads version 1",
		rule + "    §wen: 'true'":                                         `did you mean "when"?`,
		"rules:\n  - §id: a\n    when: 'true'":                            `rule "a": it needs a "tier"`,
		"rules: {id: a, when: 'true', tier: §hard}":                       `unknown tier "hard"`,
		rule + "    when: effect.zone == §'outsde'":                       `did you mean "outside"?`,
		rule + `    when: "effect.zone == \§"out\""`:                      `is never "out"`,
		rule + "    when: >-\n      true &&\n\n      §effect.zoen == ''":  `did you mean "effect.zone"?`,
		rule + "    when: | # true\n      true &&\n        §lan == ''":    `did you mean "lane"?`,
		rule + "    when: §! effect.own":                                  `leading "!"`,
		"phases: {§dev: {run: false}}":                                    `unknown phase "dev"`,
		"phases: {review: {§netwrk: true}}":                               `did you mean "network"?`,
		"phases: {review: §[network]}":                                    `as in "repo_write: ..."`,
		"phases: {review: {read: §false}}":                                "every phase can read",
		"scope: {roots: [a, §$HOME/src]}":                                 "write ~",
		"scope: {scratch: §~bob/tmp}":                                     "only ~/ is expanded",
		"scope: {protected: §'a[b'}":                                      "not a valid glob",
		"scope: {protected: §'!a'}":                                       "cannot be negated",
		"scope: {roots: [§'']}":                                           "cannot be empty",
		"scope:\n  protected: §ci, docs":                                  "taken for one path",
		"scope:\n  protected:\n    §-ci\n    -docs":                       "taken for one path",
		"scope: {protected: §“ci”}":                                       "taken for one path",
		"verify: [§' ']":                                                  "needs a command",
		"workspaces:\n  §src/app: {}":                                     "must be absolute",
		"workspaces:\n  §~/src/*: {}":                                     "not a glob",
		"workspaces:\n  ~/a: {§version: 1}":                               `unknown key "version"`,
		"workspaces:\n  ~/a: {rules: {id: a, tier: low, when: §nope}}":    `unknown field "nope"`,
		"commands:\n  x: {subcommands: {y: {flags: {-z: {§dri: true}}}}}": `did you mean "dry"?`,
		"commands:\n  ok: read\n  x: §reed":                               `did you mean "read"?`,
		"tools:\n  x: {§inputs: {}}":                                      `did you mean "input"?`,
		"commands:\n  x:\n    flags:\n      -a --all: §reed":              `"reed" is no role`,
		"tools:\n  x: {input: {path: §rite}}":                             `did you mean "write"?`,
	}
	for marked, want := range tests {
		before, after, _ := strings.Cut(marked, "§")
		_, err := policy.Load(policy.Source{Text: before + after}, nil)
		var faults yamlfile.Faults
		if assert.ErrorAs(t, err, &faults, marked) && assert.Len(t, faults, 1, marked) {
			assert.Contains(t, faults[0].Message, want, marked)
			assert.Equal(t, strings.Count(before, "\n")+1, faults[0].Line, marked)
			assert.Equal(t, len(before)-strings.LastIndex(before, "\n"), faults[0].Column, marked)
		}
	}
}

func TestReportsEveryRule(t *testing.T) {
	_, err := policy.Load(policy.Source{Text: "rules:\n- {id: a, when: x, tier: low}\n- {id: b, tier: low}\nverify: ['']"}, nil)
	assert.Regexp(t, `^policy:2:17: rule "a".*\npolicy:3:3: rule "b".*\npolicy:4:10: a check`, err.Error())
}

func FuzzLoad(f *testing.F) {
	f.Add(tier.DefaultPolicy())
	f.Add(layered)
	f.Add("commands: {a b: &x {flags: {-c: read}}, c: {<<: *x, effect: run}}\ntools: {t: {input: {path: write}}}")
	dir := tempDir(f)
	f.Fuzz(func(t *testing.T, text string) {
		src := policy.Source{Text: text, CacheDir: dir}
		if _, err := policy.Load(src, nil); err != nil {
			var faults yamlfile.Faults
			require.ErrorAs(t, err, &faults)
			return
		}
		assertAlike(t, load(t, policy.Source{Text: text}, dir, dir), load(t, src, dir, dir))
	})
}
