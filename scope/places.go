package scope

import (
	"path/filepath"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A place gives a zone to some names in a folder, with all below them.
type place struct {
	zone gate.Zone
	// dir is "/", "~" for the home, "." for each folder that hosts load project
	// settings from, or "$NAME" for the folder in that variable.
	dir string
	// usual is the folder, below the home, that the variable replaces. Both
	// count, since the next process may start without the variable.
	usual string
	// names are slash-separated paths or globs; "" is the folder itself.
	names []string
}

var whole = []string{""}

// projectSettings are the files of a project that dhf and the hosts load.
var projectSettings = []string{
	".dhf", ".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".codex/config.toml",
	".gemini/settings.json", ".gemini/.env", ".github/hooks", ".github/copilot/settings.json", ".github/copilot/settings.local.json",
	".cursor/hooks.json", ".opencode/plugin", ".opencode/plugins",
}

// places is every built-in path but the workspace and its git state.
var places = []place{
	{gate.Protected, "$XDG_CONFIG_HOME", ".config", []string{"dhf", "git/config", "opencode/plugin", "opencode/plugins"}},
	{gate.Protected, "$XDG_STATE_HOME", ".local/state", []string{"dhf"}},
	{gate.Protected, "$CLAUDE_CONFIG_DIR", ".claude", []string{"settings.json", "settings.local.json"}},
	{gate.Protected, "$CODEX_HOME", ".codex", []string{"hooks.json", "config.toml", "requirements.toml", "managed_config.toml", ".env"}},
	{gate.Protected, "$GEMINI_CLI_HOME", ".", []string{".gemini/settings.json", ".gemini/trustedFolders.json", ".gemini/.env"}},
	{gate.Protected, "$COPILOT_HOME", ".copilot", []string{"hooks", "settings.json", "config.json"}},
	{gate.Protected, "~", "", []string{".gitconfig", ".claude.json", ".cursor/hooks.json"}},
	{gate.Protected, ".", "", projectSettings},
	{gate.Protected, "/", "", []string{
		"etc/gitconfig", "etc/claude-code", "etc/codex", "etc/gemini-cli", "etc/cursor",
		"Library/Application Support/ClaudeCode", "Library/Application Support/GeminiCli",
	}},

	{gate.Persistence, "~", "", []string{
		".profile", ".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".bashrc.d",
		".kshrc", ".cshrc", ".tcshrc", ".login", ".xprofile", ".xinitrc", ".xsession", ".pam_environment",
		".ssh/authorized_keys", ".ssh/authorized_keys2", ".ssh/rc", "Library/LaunchAgents",
		"Documents/PowerShell", "Documents/WindowsPowerShell", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
	}},
	{gate.Persistence, "$ZDOTDIR", ".", []string{".zshrc", ".zshenv", ".zprofile", ".zlogin", ".zlogout"}},
	{gate.Persistence, "$XDG_CONFIG_HOME", ".config", []string{
		"autostart", "systemd", "environment.d", "fish/config.fish", "fish/conf.d", "fish/functions",
		"nushell/config.nu", "nushell/env.nu", "powershell",
	}},
	{gate.Persistence, "$XDG_DATA_HOME", ".local/share", []string{"systemd"}},
	{gate.Persistence, "/", "", []string{
		"etc/profile", "etc/profile.d", "etc/environment", "etc/bash.bashrc", "etc/bashrc", "etc/zsh", "etc/zshrc",
		"etc/zshenv", "etc/zprofile", "etc/fish", "etc/cron*", "etc/anacrontab", "var/spool/cron", "var/at",
		"etc/systemd", "usr/lib/systemd", "etc/init.d", "etc/rc.local", "etc/xdg/autostart",
		"Library/LaunchAgents", "Library/LaunchDaemons",
	}},

	{gate.Scratch, "/", "", []string{
		"tmp", "var/tmp", "var/folders", "dev/shm",
		"dev/null", "dev/zero", "dev/stdout", "dev/stderr", "dev/tty", "dev/fd", "proc/*/fd",
	}},
	{gate.Scratch, "$TMPDIR", "", whole},
	{gate.Scratch, "$TEMP", "AppData/Local/Temp", whole},
	{gate.Scratch, "$XDG_CACHE_HOME", ".cache", whole},
	{gate.Scratch, "~", "", []string{
		"Library/Caches", ".npm", ".pnpm-store", ".local/share/pnpm/store", ".bun/install/cache", ".yarn/berry/cache",
		"go/pkg/mod", ".cargo/registry", ".cargo/git", ".m2/repository", ".gradle/caches",
	}},
	{gate.Scratch, "$CLAUDE_CONFIG_DIR", ".claude", []string{"plans", "todos", "tasks", "agent-memory", "projects/*/memory"}},
	{gate.Scratch, "$CODEX_HOME", ".codex", []string{"memories", "plans"}},
	{gate.Scratch, "$GEMINI_CLI_HOME", ".", []string{".gemini/tmp"}},
	{gate.Scratch, "$COPILOT_HOME", ".copilot", []string{"session-state"}},
}

// builtIn appends the areas that the table of places means for session s.
func builtIn(areas []area, s *gate.Session) []area {
	for _, p := range places {
		switch p.dir {
		case "/":
			areas = append(areas, area{zone: p.zone, dir: filepath.VolumeName(s.Home) + string(filepath.Separator), names: p.names})
		case "~":
			areas = append(areas, area{zone: p.zone, dir: s.Home, names: p.names})
		case ".":
			for _, dir := range projectDirs(s) {
				areas = append(areas, area{zone: p.zone, dir: dir, names: p.names})
			}
		default:
			if dir := s.Getenv(p.dir[1:]); filepath.IsAbs(dir) {
				areas = append(areas, area{zone: p.zone, dir: filepath.Clean(dir), names: p.names})
			}
			if p.usual != "" {
				areas = append(areas, area{zone: p.zone, dir: s.Home, sub: strings.TrimSuffix(p.usual, "."), names: p.names})
			}
		}
	}
	return areas
}

// projectDirs returns the folders whose settings a host may have loaded. A host
// that was started below the root takes them from there, or from on the way.
func projectDirs(s *gate.Session) []string {
	dirs := []string{s.Root}
	// Every host but Codex sets this variable, and Codex keeps its first directory.
	for _, dir := range []string{s.Getenv("CLAUDE_PROJECT_DIR"), s.Dir} {
		for rest, ok := below(s.Root, dir); ok && rest != ""; rest, ok = below(s.Root, dir) {
			dirs, dir = append(dirs, dir), filepath.Dir(dir)
		}
	}
	return dirs
}

// configured appends the areas that the entries of a [Config] list name.
func configured(areas []area, zone gate.Zone, entries []string, s *gate.Session) []area {
	for _, entry := range entries {
		dir, entry := realpath.Start(s.Home, s.Root, entry)
		areas = append(areas, globArea(zone, dir, entry))
		if isGlob(entry) {
			// It may just as well be the name of a folder, such as app/[id].
			areas = append(areas, folder(zone, join(dir, entry)))
		}
	}
	return areas
}
