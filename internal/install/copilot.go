package install

import "path/filepath"

var copilot = Host{
	Name: "copilot",
	Unreported: []string{
		"the end of a compaction, so the agent is not briefed after one",
	},

	program: "copilot",
	dir:     copilotHome,
	file:    "hooks/dhf.json",
	local:   ".github/hooks/dhf.json",
	others: func(s Site) []string {
		return []string{
			filepath.Join(copilotHome(s), "settings.json"), filepath.Join(copilotHome(s), "config.json"),
			s.inProject(".github/copilot/settings.json"), s.inProject(".github/copilot/settings.local.json"),
		}
	},

	events:   []string{"preToolUse", "sessionStart", "preCompact", "agentStop"},
	handler:  func(command string) handler { return handler{Type: "command", Bash: command, TimeoutSec: hostTimeout} },
	flat:     true,
	adjust:   adjustCopilot,
	audit:    auditCopilot,
	switches: disableAllHooks,

	probe:  `{"sessionId":"doctor","cwd":%s,"toolName":"bash","toolArgs":{"command":%s}}`,
	denial: []string{"permissionDecision"},
}

func copilotHome(s Site) string { return s.dir("COPILOT_HOME", ".copilot") }

// adjustCopilot gives a file of hooks the version that it needs.
func adjustCopilot(_ *Plan, _ Site, file *hookFile) error {
	switch {
	case value[any](file, "hooks") == nil:
		file.Remove("version")
	case value[any](file, "version") == nil:
		return file.Set(1, "version")
	}
	return nil
}

func auditCopilot(site Site, file *hookFile) []Finding {
	if file.path == file.host.File(site, Project) {
		return []Finding{note("Copilot CLI loads %s only in a trusted folder", file.path)}
	}
	return nil
}

// GuardsCopilot reports whether Copilot CLI's own settings register dhf at site.
func GuardsCopilot(site Site) bool {
	return copilot.guardsIn(copilot.File(site, User)) || copilot.guardsIn(copilot.File(site, Project))
}
