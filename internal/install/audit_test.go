//go:build !windows

package install_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/internal/install"
)

func TestAuditFindsWhatTurnsHooksOff(t *testing.T) {
	for _, c := range []struct{ host, file, old, text, want string }{
		{"claude-code", ".claude/settings.json", "", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"claude-code", ".claude/settings.json", "", `{`, "cannot read"},
		{"claude-code", "~/.claude/settings.json", "{", "{ // mine\n", "does not load"},
		{"claude-code", "~/.claude/settings.json", `"Stop"`, `"Stopped"`, "no hook for Stop"},
		{"claude-code", "~/.claude/settings.json", `"timeout": 30`, `"timeout": 1`, "lacks the timeout"},
		{"claude-code", ".claude/settings.json", "", `{"env": {"DHF_PHASE": "ship"}}`, "sets DHF_PHASE"},
		{"gemini", ".gemini/.env", "", "# DHF_PHASE=ship\r\nexport DHF_LANE = local_dev\r\n", "sets DHF_LANE"},
		{"claude-code", "~/.claude/settings.json", `"timeout": 30`, `"timeout": 30, "if": "Bash(git *)"`, "is narrowed"},
		{"copilot", "~/.copilot/hooks/dhf.json", `"timeoutSec"`, `"matcher": "bash", "timeoutSec"`, "is narrowed"},
		{"claude-code", "sub/.claude/settings.json", "", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"gemini", "sub/.gemini/settings.json", "", `{"hooksConfig": {"enabled": false}}`, "hooksConfig.enabled"},
		{"codex", "sub/.codex/config.toml", "", "features.hooks = false", "features.hooks"},
		{"codex", ".codex/config.toml", "", "features.hooks = false", "features.hooks"},
		{"codex", ".codex/config.toml", "", "features.unified_exec_tty = true", "type into running commands"},
		{"codex", "~/.codex/config.toml", "= false", "= true", "type into running commands"},
		{"codex", "~/.codex/config.toml", "trusted_hash", "enabled = false\ntrusted_hash", ".enabled"},
		{"codex", "~/.codex/hooks.json", "my tools", "my kit", "does not trust"},
		{"codex", "~/.codex/hooks.json", "{", `{"version": 1,`, "unknown key"},
		{"gemini", ".gemini/settings.json", "", `{"hooksConfig": {"enabled": false}}`, "hooksConfig.enabled"},
		{"gemini", ".gemini/settings.json", "", `{"hooksConfig": {"disabled": ["dhf"]}}`, "hooksConfig.disabled"},
		{"gemini", "~/.gemini/settings.json", "DHF_PHASE", "PHASE", ".env file"},
		{"gemini", "~/.gemini/settings.json", `"XDG_STATE_HOME"`, `"XDG_STATE_HOME",`, "does not load"},
		{"copilot", ".github/copilot/settings.json", "", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"copilot", "~/.copilot/settings.json", "", `{"disableAllHooks": true}`, "disableAllHooks"},
	} {
		t.Run(c.host+"/"+c.want, func(t *testing.T) {
			f := newFixture(t, c.host, nil)
			f.install(install.User)
			if c.old == "" {
				f.Write(map[string]string{c.file: c.text})
			} else {
				f.edit(c.file, c.old, c.text)
			}
			assert.Contains(t, f.faults(), c.want)
		})
	}
}

func TestAHookRegisteredElsewhereLetsSettingsChange(t *testing.T) {
	f := newFixture(t, "claude-code", map[string]string{"~/.claude/settings.json": "{}"})
	assert.NoError(t, install.CheckClaudeChange(f.site, f.Path("~/.claude/settings.json")))
}

func TestCheckClaudeChange(t *testing.T) {
	const local = ".claude/settings.local.json"
	for _, c := range []struct{ file, text, want string }{
		{local, `{"permissions": {"allow": ["Bash(ls)"]}, "disableAllHooks": false}`, ""},
		{local, `{"env": {"DHF_LANE": "local_dev", "EDITOR": "vi"}}`, ""},
		{".claude/skills/a/SKILL.md", "# A skill", ""},
		{local, `{"disableAllHooks": true}`, "disableAllHooks"},
		{local, `{"env": {"DHF_PHASE": "ship"}}`, "DHF_PHASE"},
		{"~/.claude/settings.json", "{}", "no settings register dhf"},
		{"~/.claude/settings.json", "{", "cannot read"},
	} {
		f := newFixture(t, "claude-code", nil)
		f.env["DHF_LANE"], f.env["DHF_INSTALLED"] = "local_dev", "1"
		f.install(install.User)
		f.Write(map[string]string{c.file: c.text})
		if err := install.CheckClaudeChange(f.site, f.Path(c.file)); c.want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, c.want)
		}
	}
}
