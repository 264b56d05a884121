package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/settings"
	"github.com/dhfgate/dhf/internal/vocabulary"
)

const (
	configChange = "ConfigChange"
	claudeProbe  = `{"hook_event_name":"PreToolUse","session_id":"doctor","cwd":%s,"tool_name":"Bash","tool_input":{"command":%s}}`
)

var claudeCode = Host{
	Name: "claude-code",
	Unreported: []string{
		"anything in a session started with --bare or --safe-mode",
	},

	program: "claude",
	dir:     func(s Site) string { return s.dir("CLAUDE_CONFIG_DIR", ".claude") },
	file:    "settings.json",
	// The command names a path on this machine, so it stays out of the shared file.
	local:  ".claude/settings.local.json",
	others: func(s Site) []string { return []string{s.inProject(".claude/settings.json")} },
	syntax: syntax{byteOrderMark: true},

	events: []string{"PreToolUse", "SessionStart", "Stop", configChange},
	handler: func(command string) handler {
		h := handler{Type: "command", Command: command, Timeout: hostTimeout}
		if strings.HasSuffix(command, failClosed) {
			h.OnFailure = "block"
		}
		return h
	},
	merges:   true,
	switches: disableAllHooks,

	envFiles:  []string{".claude/settings.json", ".claude/settings.local.json"},
	steeredBy: steeredBySettings,

	probe:  claudeProbe,
	denial: []string{"hookSpecificOutput", "permissionDecision"},
}

// steeredBySettings counts HOME too, since these settings replace a variable that is set.
func steeredBySettings(content []byte) (set []string) {
	var env map[string]any
	if doc, err := settings.ParseJSON(content); err != nil || doc.Decode(&env, "env") != nil {
		return nil
	}
	for name := range env {
		if name == "HOME" || slices.Contains(vocabulary.Steering, name) {
			set = append(set, name)
		}
	}
	slices.Sort(set)
	return set
}

// CheckClaudeChange reports how the file at path would turn the guard off, if
// Claude Code took it up in a running session.
func CheckClaudeChange(site Site, path string) error {
	paths := claudeCode.files(site)
	if !slices.ContainsFunc(paths, func(known string) bool { return sameFile(known, path) }) {
		return nil // a skill, or an administrator's settings
	}
	changed, err := claudeCode.open(path)
	if err != nil {
		return err
	}
	if off := claudeCode.switches(changed); len(off) > 0 {
		return fmt.Errorf("%s now sets %s, which would turn dhf off", path, off[0])
	}
	for _, name := range steeredBySettings(changed.stored) {
		if value[string](changed, "env", name) != site.Getenv(name) {
			return fmt.Errorf("%s now sets %s, which takes a new session", path, name)
		}
	}
	if site.Getenv(installedVariable) != "" && !slices.ContainsFunc(paths, claudeCode.guardsIn) {
		return fmt.Errorf("%s has changed, and no settings register dhf any more", path)
	}
	return nil
}
