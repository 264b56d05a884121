package scope_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/testhome"
	"github.com/dhfgate/dhf/scope"
)

func ExampleZones_Zone() {
	session := &gate.Session{Home: "/home/dev", Root: "/home/dev/app", Dir: "/home/dev/app"}
	zones := scope.New(scope.Config{Protected: []string{"migrations"}}, session)
	for _, path := range []string{"/home/dev/app/main.go", "/home/dev/app/migrations/1.sql", "/home/dev/.bashrc", "/home/dev/notes"} {
		fmt.Println(path, zones.Zone(context.Background(), path, gate.Writes))
	}
	// Output:
	// /home/dev/app/main.go governed
	// /home/dev/app/migrations/1.sql protected
	// /home/dev/.bashrc persistence
	// /home/dev/notes outside
}

func zonesOf(h *testhome.Home, cfg scope.Config, env ...string) *scope.Zones {
	session := h.Session("")
	session.Env = append(session.Env, env...)
	return scope.New(cfg, &session)
}

func assertZones(t *testing.T, h *testhome.Home, zones *scope.Zones, want map[gate.Zone][]string) {
	t.Helper()
	for zone, names := range want {
		for _, name := range names {
			assert.Equal(t, zone, zones.Zone(t.Context(), h.Path(name), gate.Writes), name)
		}
	}
}

func TestBuiltInZones(t *testing.T) {
	h := testhome.New(t, nil)
	zones := zonesOf(h, scope.Config{}, "CODEX_HOME="+h.Path("~/elsewhere/"), "TMPDIR="+h.Path("~/temp"), "ZDOTDIR=relative")
	assertZones(t, h, zones, map[gate.Zone][]string{
		gate.Governed: {".", "a.go", ".claude/commands/x.md", ".github/workflows/ci.yml", ".git/index", ".dhfignore", "testdata/.claude/settings.json", ".bashrc"},
		gate.Protected: {
			".dhf", ".dhf/policy.yaml", ".claude/settings.local.json", ".codex/config.toml", ".gemini/settings.json", ".github/hooks/a.json", ".git/config",
			"~/.config/dhf/policy.yaml", "~/.local/state/dhf/x", "~/.claude/settings.json", "~/.codex/hooks.json", "~/elsewhere/hooks.json",
			"~/.gemini/trustedFolders.json", "~/.copilot/hooks/a.json", "~/.gitconfig", "/etc/claude-code/managed-settings.json",
		},
		gate.Persistence: {
			".git/hooks/pre-commit", ".git/modules/a/b/hooks/pre-push", "~/.bashrc", "~/.zshrc", "~/.ssh/authorized_keys",
			"~/.config/systemd/user/a.service", "~/Library/LaunchAgents/a.plist", "/etc/cron.d/job", "/etc/crontab",
		},
		gate.Scratch: {"/tmp/a", "/var/tmp/a", os.DevNull, "~/temp/a", "~/.cache/a", "~/.claude/plans/a.md", "~/.claude/projects/p/memory/a.md"},
		gate.Outside: {"~", "~/notes", "~/project-copy/a", "~/.bashrc.md", "~/.claude/projects/p/log.jsonl", "/opt/a", "/tmpfoo", "/dev/sda"},
	})
}

func TestConfiguredZones(t *testing.T) {
	h := testhome.New(t, nil)
	h.Write(map[string]string{"~/linked": "-> ~/real", "~/real/a": ""})
	cfg := scope.Config{
		Roots:     []string{"~/lib", "../services/*", "~/linked"},
		Protected: []string{"migrations/", "**/*.lock", "app/[id]"},
		Scratch:   []string{"gen", "~/.bashrc"},
	}
	assertZones(t, h, zonesOf(h, cfg), map[gate.Zone][]string{
		gate.Governed:    {"~/lib/a", "~/services/api/a", "~/real/a", "migrations.md"},
		gate.Protected:   {"migrations/1.sql", "a.lock", "gen/deep/b.lock", "app/[id]/page.tsx"},
		gate.Scratch:     {"gen/a"},
		gate.Persistence: {"~/.bashrc"},
		gate.Outside:     {"~/services", "~/library"},
	})
}

func TestBuildOutputIsScratchOnlyIfUntracked(t *testing.T) {
	h := testhome.New(t, map[string]string{
		".gitignore":       "web/dist/\nbin/*\n!bin/.keep\n",
		"bin/.keep":        "",
		"build/Dockerfile": "",
	})
	assertZones(t, h, zonesOf(h, scope.Config{}), map[gate.Zone][]string{
		gate.Scratch:  {"dist", "target/a", "web/node_modules/a", "web/dist/a.js", "a/__pycache__", "bin/app"},
		gate.Governed: {"build/Dockerfile", "build/new", "internal/build/new.go", "out/a", "bin", "bin/.keep", ".git/refs/heads/.cache"},
	})
}

func TestGuardedLinksAreFollowedAndOthersAreNot(t *testing.T) {
	h := testhome.New(t, nil)
	h.Write(map[string]string{
		"~/.zshrc":  "-> dotfiles/zshrc",
		"~/.claude": "-> dotfiles/claude",
		"~/.npm":    "-> ~/Documents",
		"gen":       "-> ~/Music",
	})
	zones := zonesOf(h, scope.Config{Scratch: []string{"gen"}})
	assertZones(t, h, zones, map[gate.Zone][]string{
		gate.Persistence: {"dotfiles/zshrc", "~/.zshrc"},
		gate.Protected:   {"dotfiles/claude/settings.json"},
		gate.Outside:     {"~/Documents/a", "~/Music/a"},
	})
	assert.Contains(t, zones.Guarded(h.Path("~/.claude")), h.Path("~/.claude/settings.json"), "removing the link reaches it")
}

func TestGuarded(t *testing.T) {
	h := testhome.New(t, map[string]string{"deps/a.lock": "", "deps/a.txt": ""})
	zones := zonesOf(h, scope.Config{Protected: []string{"**/*.lock"}})
	assert.Equal(t, []string{h.Path(".claude/settings.json"), h.Path(".claude/settings.local.json")}, zones.Guarded(h.Path(".claude")))
	assert.Equal(t, []string{h.Path("deps/a.lock")}, zones.Guarded(h.Path("deps")))
	assert.Contains(t, zones.Guarded(h.Path("~/.config")), h.Path("~/.config/dhf"))
	assert.Empty(t, zones.Guarded(h.Path("src")))
}

func TestScratchThatHoldsTheWorkspaceCannotBeDeleted(t *testing.T) {
	h := testhome.New(t, nil)
	zones := zonesOf(h, scope.Config{}, "TMPDIR="+h.Path("~/.."))
	assert.Equal(t, gate.Outside, zones.Zone(t.Context(), h.Path("~/.."), gate.Deletes))
	assert.Equal(t, gate.Scratch, zones.Zone(t.Context(), h.Path("~/../other"), gate.Deletes))
}

func TestHooksPathIsPersistence(t *testing.T) {
	h := testhome.New(t, nil)
	h.Git("config", "core.hooksPath", ".githooks")
	assertZones(t, h, zonesOf(h, scope.Config{}), map[gate.Zone][]string{gate.Persistence: {".githooks/pre-commit"}})
}

func TestWorktrees(t *testing.T) {
	h := testhome.New(t, nil)
	h.Git("worktree", "add", "--quiet", h.Path("~/trees/one"))
	h.Git("init", "--quiet", h.Path("~/other"))
	h.Write(map[string]string{".git/worktrees/forged/gitdir": h.Path("~/other/.git")})

	zones := zonesOf(h, scope.Config{})
	assertZones(t, h, zones, map[gate.Zone][]string{gate.Governed: {"~/trees/one/a"}, gate.Outside: {"~/other/a", "~/new/a"}})
	for name, want := range map[string]gate.Zone{
		".trees/a": gate.Governed, "/tmp/tree": gate.Scratch, "~/new": gate.Governed, "~/trees/two": gate.Governed,
		"~/other": gate.Outside, "~/other/tree": gate.Outside, "~/.claude": gate.Outside, "/opt/tree": gate.Outside,
	} {
		assert.Equal(t, want, zones.Worktree(t.Context(), h.Path(name)), name)
	}
	assertZones(t, h, zones, map[gate.Zone][]string{gate.Governed: {"~/new/a"}})
}

func TestPointingAtAnotherRepositoryGainsNothing(t *testing.T) {
	h := testhome.New(t, nil)
	h.Git("init", "--quiet", h.Path("~/other"))
	require.NoError(t, os.RemoveAll(h.Path(".git")))
	h.Write(map[string]string{".git": "gitdir: " + h.Path("~/other/.git")})
	assertZones(t, h, zonesOf(h, scope.Config{}), map[gate.Zone][]string{gate.Outside: {"~/other/a"}})
}

func TestSettingsOfAHostStartedBelowTheRootAreProtected(t *testing.T) {
	h := testhome.New(t, nil)
	assertZones(t, h, zonesOf(h, scope.Config{}, "CLAUDE_PROJECT_DIR="+h.Path("apps/web")), map[gate.Zone][]string{
		gate.Protected: {"apps/web/.claude/settings.local.json", "apps/.codex/config.toml"},
		gate.Governed:  {"apps/api/.claude/settings.json"},
	})
}
