package effect_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
)

// effects returns a call's effects of one category.
func (w *workspace) effects(line string, category gate.Category) []gate.Effect {
	w.tb.Helper()
	analysis, err := w.analyze(line)
	require.NoError(w.tb, err)
	var effects []gate.Effect
	for _, e := range analysis.Effects {
		if e.Category == category {
			effects = append(effects, e)
		}
	}
	return effects
}

func TestBlockQuotesTheWordsThatCauseIt(t *testing.T) {
	w := newWorkspace(t)
	for line, want := range map[string]string{
		"ls && git checkout -- src/app.go 2>&1 | tail": "`git checkout -- src/app.go` would discard uncommitted edits to src/app.go.",
		`sh -c 'cd src; rm -r .'`:                      "`rm -r .` would delete uncommitted edits to src/app.go.",
		"git clean -f":                                 "`git clean -f` would delete notes.txt, which git cannot give back.",
		"scripts/reset.sh":                             "`scripts/reset.sh → git reset --hard` would discard uncommitted edits to src/app.go.",
	} {
		effects := w.effects(line, gate.Destructive)
		require.Len(t, effects, 1, line)
		assert.Equal(t, want, effects[0].String())
	}
}

func TestRemedyClearsTheWay(t *testing.T) {
	w := newWorkspace(t)
	for _, line := range []string{"git reset --hard", "rm -rf src", "git clean -fd", "rm -rf data"} {
		effects := w.effects(line, gate.Destructive)
		require.Len(t, effects, 1, line)
		_, remedy, found := strings.Cut(effects[0].Remedy, ": ")
		require.True(t, found, effects[0].Remedy)
		assert.Empty(t, w.effects(remedy+" && "+line, gate.Destructive), remedy)
	}
}

func TestPushIsResolved(t *testing.T) {
	w := newWorkspace(t)
	w.Git("tag", "v1")
	w.Git("config", "branch.forked.pushRemote", "fork")
	w.Git("config", "branch.tracking.merge", "refs/heads/main")
	for line, want := range map[string]string{
		"git push":                          "origin main",
		"git push up a b:c +d:refs/heads/e": "up a, up c",
		"git switch -c topic && git push -u origin HEAD":           "origin topic",
		"git checkout forked; git push":                            "fork forked",
		"git branch -m renamed; git push":                          "origin renamed",
		"git switch tracking && git -c push.default=upstream push": "origin main",
		`git push origin "$(git branch --show-current)"`:           "origin main",
		`git push origin "$(some-tool)"`:                           "origin ",
		"git switch - && git push":                                 "origin ",
		"git push origin v1":                                       "origin ",
		"git push --all":                                           "origin ",
	} {
		var targets []string
		for _, e := range w.effects(line, gate.Push) {
			targets = append(targets, e.Remote+" "+e.Branch)
			assert.Equal(t, w.Root, e.Dir)
		}
		assert.Equal(t, want, strings.Join(targets, ", "), line)
	}
}

func TestFilesOfTheSessionAreNoLoss(t *testing.T) {
	w := newWorkspace(t)
	w.settings.Started = time.Now().Add(-time.Hour)
	assert.Empty(t, w.effects("git clean -fd; rm -rf data", gate.Destructive))
	assert.NotEmpty(t, w.effects("rm -rf src", gate.Destructive), "edits to a tracked file always count")

	old := time.Now().Add(-2 * time.Hour)
	require.NoError(t, os.Chtimes(w.Path("notes.txt"), old, old))
	assert.NotEmpty(t, w.effects("git clean -fd", gate.Destructive))
}

func TestStateOfTheRepository(t *testing.T) {
	w := newWorkspace(t)
	w.Git("add", "src/app.go")
	assert.Empty(t, w.effects("git restore src", gate.Destructive), "the index keeps the edit")
	assert.NotEmpty(t, w.effects("git checkout HEAD -- src", gate.Destructive))

	w.Git("stash")
	assert.Empty(t, w.effects("git reset --hard", gate.Destructive))
	assert.NotEmpty(t, w.effects("git stash drop", gate.Destructive))
	assert.NotEmpty(t, w.effects("git stash clear", gate.Destructive))

	w.Git("worktree", "add", "../project-fix")
	assert.Empty(t, w.effects("git worktree remove --force ../project-fix", gate.Destructive))
	w.Write(map[string]string{"~/project-fix/README.md": "edited"})
	assert.NotEmpty(t, w.effects("git worktree remove --force ../project-fix", gate.Destructive))
	assert.Empty(t, w.effects("git worktree remove ../project-fix", gate.Destructive), "git refuses")

	w.Git("config", "alias.wipe", "clean -fd")
	assert.NotEmpty(t, w.effects("git wipe", gate.Destructive))
}

func TestContentIsNeverRecorded(t *testing.T) {
	w := newWorkspace(t)
	w.Write(map[string]string{"message.txt": "private words"})
	for _, line := range []string{
		"cat > a.txt <<E⏎private words⏎E",
		`git commit -m "$(cat <<'E'⏎private words⏎E⏎)"`,
		`M=$(cat message.txt); sudo git commit -m "$M"`,
		`cat <<A; cat <<-B⏎private⏎A⏎private⏎B`,
		`while read -r m; do git commit -m "$m"; done < message.txt`,
		`xargs some-tool < message.txt`,
		`xargs some-tool <<E⏎private⏎E`,
		`Write {"file_path": "a.txt", "content": "private words"}`,
	} {
		analysis, err := w.analyze(line)
		require.NoError(t, err)
		require.NotEmpty(t, analysis.Effects)
		recorded, err := json.Marshal(analysis.Effects)
		require.NoError(t, err)
		assert.NotContains(t, string(recorded)+analysis.Summary, "private", line)
	}
}

func TestOwnCommands(t *testing.T) {
	w := newWorkspace(t)
	w.settings.CLI = "/opt/guard"
	for line, want := range map[string]bool{
		"dhf declare review --reason x": true,
		"/opt/guard status":             true,
		"./dhf status":                  false,
		"PATH=. dhf status":             false,
		"dhf approve 1":                 false,
		"echo dhf status":               false,
	} {
		effects := w.effects(line, gate.Read)
		assert.Equal(t, want, len(effects) == 1 && effects[0].Own && effects[0].Program == "dhf", line)
	}
}

func TestConfig(t *testing.T) {
	cfg := effect.Config{Funcs: map[string]effect.ToolFunc{
		"tidy": func(json.RawMessage) (effect.Description, error) {
			return effect.Description{Dir: "src", Deletes: []string{"."}, Reads: []string{"~/.ssh"}, Command: "touch ../a"}, nil
		},
		"broken": func(json.RawMessage) (effect.Description, error) { return effect.Description{}, errors.New("no") },
	}}
	require.NoError(t, yaml.Unmarshal([]byte(`
commands:
  find: run
  git-town: repo_write
  shipit:
    effect: remote
    flags: {-n --dry-run: {dry: true}}
    subcommands:
      lint: {effect: read, operands: read..., default: ., flags: {--fix: {operands: edit...}}}
      up deploy: release
tools:
  mcp__docs__*: network
  save: {effect: read, input: {files.path: write}}
`), &cfg))
	w := newWorkspace(t)
	var err error
	w.analyzer, err = effect.New(cfg)
	require.NoError(t, err)
	for line, want := range map[string]string{
		"find src -delete":                  "run",
		"git town sync":                     "repo_write",
		"shipit other":                      "remote",
		"shipit lint":                       "read",
		"shipit lint --fix src":             "repo_write:src",
		"shipit deploy":                     "release",
		"shipit -n up":                      "network",
		"mcp__docs__search {}":              "network",
		`save {"files": [{"path": "a"}]}`:   "repo_write:a",
		`save {"files": [{"path": false}]}`: "error",
		"tidy {}":                           "destructive:src repo_write:a secret:~/.ssh",
		"broken {}":                         "error",
	} {
		assert.Equal(t, want, strings.Join(w.summary(line), " "), line)
	}
}

func TestConfigErrorsNameTheEntry(t *testing.T) {
	for want, command := range map[string]effect.Command{
		`commands: x: "reed" is no category; did you mean "read"?`:         {Effect: "reed"},
		`commands: x: up: -o: "wirte" is no role; did you mean "write"?`:   {Subcommands: map[string]effect.Command{"up": {Flags: map[string]effect.Flag{"-o": {Value: "wirte"}}}}},
		`commands: x: out: a flag's name starts with a dash, but "out" do`: {Flags: map[string]effect.Flag{"out": {}}},
		`commands: x: only one operand may end in "..."`:                   {Operands: "read... write..."},
		`commands: x: "b" is described twice`:                              {Verbs: map[string]effect.Command{"a b": {}, "b": {}}},
		`commands: x: as takes no other key`:                               {As: "y", Effect: "read"},
	} {
		_, err := effect.New(effect.Config{Commands: map[string]effect.Command{"x": command}})
		assert.ErrorContains(t, err, want)
	}
}
