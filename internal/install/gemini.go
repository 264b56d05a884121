package install

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dhfgate/dhf/internal/vocabulary"
)

// geminiHookName is how Gemini CLI shows the hook, and one way to disable it.
const geminiHookName = "dhf"

var gemini = Host{
	Name: "gemini",
	Unreported: []string{
		"compactions, so a compacted task gets no successor",
		"which subagent makes a call",
	},

	program: "gemini",
	dir:     func(s Site) string { return filepath.Join(cmp.Or(s.Getenv("GEMINI_CLI_HOME"), s.Home), ".gemini") },
	file:    "settings.json",
	local:   ".gemini/settings.json",
	syntax:  syntax{comments: true},

	events: []string{"BeforeTool", "SessionStart", "AfterAgent"},
	handler: func(command string) handler {
		return handler{Type: "command", Name: geminiHookName, Command: command, Timeout: hostTimeout * 1000}
	},
	merges:   true,
	adjust:   adjustGemini,
	audit:    auditGemini,
	switches: geminiSwitches,

	envFiles:  []string{".gemini/.env"}, // No setting filters this one.
	steeredBy: steeredByDotenv,

	probe:  `{"hook_event_name":"BeforeTool","session_id":"doctor","cwd":%s,"tool_name":"run_shell_command","tool_input":{"command":%s}}`,
	denial: []string{"decision"},
}

// excludedVariables is the setting that lists what Gemini CLI does not take
// from a project's .env file. It hands all else in that file on to hooks.
var excludedVariables = []string{"advanced", "excludedEnvVars"}

func adjustGemini(plan *Plan, _ Site, file *hookFile) error {
	excluded := value[[]string](file, excludedVariables...)
	if len(file.calls()) == 0 {
		// Install adds the names as one run, which tells them from the owner's.
		for i := len(excluded) - len(vocabulary.Steering); i >= 0; i-- {
			if slices.Equal(excluded[i:i+len(vocabulary.Steering)], vocabulary.Steering) {
				for range vocabulary.Steering {
					file.Remove(append(slices.Clip(excludedVariables), strconv.Itoa(i))...)
				}
			}
		}
		return nil
	}
	if excludesSteering(file) {
		return nil
	}
	plan.note("Kept a project's .env file from setting dhf's variables (advanced.excludedEnvVars).")
	for _, name := range vocabulary.Steering {
		if err := file.Append(name, excludedVariables...); err != nil {
			return unreadable(file.path, err)
		}
	}
	return nil
}

func excludesSteering(file *hookFile) bool {
	excluded := value[[]string](file, excludedVariables...)
	return !slices.ContainsFunc(vocabulary.Steering, func(name string) bool { return !slices.Contains(excluded, name) })
}

func auditGemini(site Site, file *hookFile) (findings []Finding) {
	if !excludesSteering(file) {
		findings = append(findings, fault(file.reinstall(site), "%s lets a project's .env file set the phase", file.path))
	}
	if file.path != file.host.File(site, User) {
		findings = append(findings, note("Gemini CLI loads %s only when it is started in that project's top folder, trusts it, and is not given --skip-trust", file.path))
	}
	return findings
}

// steeredByDotenv reads as loosely as the host, which also takes "export NAME: value".
func steeredByDotenv(content []byte) (set []string) {
	for _, line := range strings.FieldsFunc(string(content), func(r rune) bool { return strings.ContainsRune("\n\r\u2028\u2029", r) }) {
		words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("=:\uFEFF", r) })
		if len(words) > 1 && words[0] == "export" {
			words = words[1:]
		}
		if len(words) > 0 && slices.Contains(vocabulary.Steering, words[0]) {
			set = append(set, words[0])
		}
	}
	return set
}

func geminiSwitches(file *hookFile) (off []string) {
	if value[any](file, "hooksConfig", "enabled") == false {
		off = append(off, "hooksConfig.enabled")
	}
	if slices.ContainsFunc(value[[]string](file, "hooksConfig", "disabled"), func(name string) bool {
		_, ours := parseCommand(file.host, name)
		return ours || name == geminiHookName
	}) {
		off = append(off, "hooksConfig.disabled")
	}
	return off
}
