//go:build !windows

package install_test

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/install"
	"github.com/dhfgate/dhf/internal/testhome"
)

const binary = "/opt/my tools/dhf"

// A fixture is one host in a throw-away home.
type fixture struct {
	*testhome.Home
	t    *testing.T
	host *install.Host
	site install.Site
	env  map[string]string
}

func newFixture(t *testing.T, name string, files map[string]string) *fixture {
	t.Helper()
	host, err := install.Named(name)
	require.NoError(t, err)
	f := &fixture{Home: testhome.New(t, nil), t: t, host: host, env: map[string]string{}}
	f.site = install.Site{Home: f.Dir, Project: f.Root, Dir: f.Path("sub"), CLI: "dhf", Getenv: func(name string) string { return f.env[name] }}
	f.Write(files)
	return f
}

func (f *fixture) apply(plan *install.Plan, err error) *install.Plan {
	f.t.Helper()
	require.NoError(f.t, err)
	require.NoError(f.t, plan.Apply())
	return plan
}

func (f *fixture) install(scope install.Scope) *install.Plan {
	f.t.Helper()
	return f.apply(f.host.Install(f.site, scope, binary))
}

func (f *fixture) uninstall(scope install.Scope) {
	f.t.Helper()
	f.apply(f.host.Uninstall(f.site, scope))
}

func (f *fixture) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.Path(name))
	require.NoError(f.t, err)
	return string(data)
}

func (f *fixture) edit(name, old, replacement string) {
	f.t.Helper()
	require.Contains(f.t, f.read(name), old)
	f.Write(map[string]string{name: strings.Replace(f.read(name), old, replacement, 1)})
}

// files returns the mode and content of each file in the home.
func (f *fixture) files() map[string]string {
	f.t.Helper()
	files := map[string]string{}
	require.NoError(f.t, filepath.WalkDir(f.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" {
			return cmp.Or(err, fs.SkipDir)
		}
		info, err := entry.Info()
		if err == nil && !entry.IsDir() {
			files[path] = info.Mode().String() + " " + f.read(path)
		}
		return err
	}))
	return files
}

func (f *fixture) faults() string {
	_, findings := f.host.Audit(f.site)
	var faults strings.Builder
	for _, finding := range findings {
		if finding.Status == install.Fault {
			assert.NotEmpty(f.t, finding.Fix, finding.Text)
			faults.WriteString(finding.Text + "\n")
		}
	}
	return faults.String()
}

const theirs = `{
    "hooks": {
        "PreToolUse": [
            {"matcher": "Bash", "hooks": [{"type": "command", "command": "other hook claude-code", "mine": 1}]}
        ]
    }
}`

func TestUninstallRestoresEveryByte(t *testing.T) {
	homes := map[string]map[string]string{
		"empty": nil,
		"blank": {"~/.claude/settings.json": "{}", "~/.codex/config.toml": "", ".gemini/settings.json": "{}\n"},
		"lived in": {
			"~/.claude/settings.json": "\uFEFF" + strings.ReplaceAll(theirs, "\n", "\r\n"),
			"~/.codex/hooks.json":     theirs,
			"~/.codex/config.toml":    "# mine\n[features]\nunified_exec_tty = true # on\n\n[hooks.state]\n",
			"~/.gemini/settings.json": "{\n\t// mine\n\t\"advanced\": {\n\t\t\"excludedEnvVars\": [\n\t\t\t\"DHF_LANE\"\n\t\t]\n\t}\n}\n",
			".gemini/settings.json":   `{"ui":{"theme":"dark"}}`,
			".github/hooks/mine.json": "{}",
		},
		"linked": {
			"~/dotfiles/claude.json": "{}\n", "~/.claude/settings.json": "-> ~/dotfiles/claude.json",
			"~/dotfiles/codex.toml": "", "~/.codex/config.toml": "-> ~/dotfiles/codex.toml",
		},
	}
	for home, files := range homes {
		for _, name := range install.Names() {
			for _, scope := range []install.Scope{install.User, install.Project} {
				t.Run(home+"/"+name+"/"+string(scope), func(t *testing.T) {
					f := newFixture(t, name, files)
					before := f.files()
					f.install(scope)
					registered, _ := f.host.Audit(f.site)
					assert.True(t, registered)
					assert.Empty(t, f.faults())
					assert.Contains(t, f.read(f.host.File(f.site, scope)), `"'/opt/my tools/dhf' hook `+name+" || ")
					assert.Empty(t, f.install(scope).Edits, "the second time")

					f.uninstall(scope)
					assert.Equal(t, before, f.files())
					assert.NoDirExists(t, f.Path(".codex"))
				})
			}
		}
	}
}

func TestInstallRefusesWhatItCannotRead(t *testing.T) {
	for _, c := range []struct{ host, file, content, want string }{
		{"claude-code", "~/.claude/settings.json", "{\n\"a\": }", "line 2"},
		{"claude-code", "~/.claude/settings.json", `{"hooks": []}`, "hooks cannot be a JSON array"},
		{"claude-code", "~/.claude/settings.json", `{"hooks": {"Stop": {}}}`, "hooks.Stop cannot be a JSON object"},
		{"gemini", "~/.gemini/settings.json", `{"advanced": {"excludedEnvVars": "A"}}`, "not a JSON array"},
		{"codex", "~/.codex/config.toml", "[features\n", "line 1"},
	} {
		f := newFixture(t, c.host, map[string]string{c.file: c.content})
		_, err := f.host.Install(f.site, install.User, binary)
		assert.ErrorContains(t, err, f.Path(c.file))
		assert.ErrorContains(t, err, c.want)
	}
}

func TestInstallTakesOverAHandWrittenHook(t *testing.T) {
	f := newFixture(t, "claude-code", map[string]string{"~/.claude/settings.json": `{"hooks": {"PreToolUse": [
		{"matcher": "Bash", "hooks": [{"type": "command", "command": "DHF_LANE=operator_live_demo dhf hook claude-code"}]}]}}`})
	assert.Contains(t, f.faults(), `matches only "Bash"`)
	f.install(install.User)
	assert.Empty(t, f.faults())
	assert.Contains(t, f.read("~/.claude/settings.json"), `"DHF_LANE=operator_live_demo '/opt/my tools/dhf' hook claude-code`)
	assert.NotContains(t, f.read("~/.claude/settings.json"), "Bash")
}

func TestInstallingAnotherBinaryReplacesTheFirst(t *testing.T) {
	for _, name := range install.Names() {
		f := newFixture(t, name, nil)
		f.install(install.User)
		f.apply(f.host.Install(f.site, install.User, "/opt/myhook"))
		assert.Empty(t, f.faults())
		assert.NotContains(t, f.read(f.host.File(f.site, install.User)), binary)
		f.uninstall(install.User)
		assert.Empty(t, f.files())
	}
}

func TestInstallFollowsTheHostsVariables(t *testing.T) {
	for name, c := range map[string]struct{ variable, file string }{
		"claude-code": {"CLAUDE_CONFIG_DIR", "settings.json"},
		"codex":       {"CODEX_HOME", "hooks.json"},
		"gemini":      {"GEMINI_CLI_HOME", ".gemini/settings.json"},
		"copilot":     {"COPILOT_HOME", "hooks/dhf.json"},
	} {
		f := newFixture(t, name, nil)
		f.env[c.variable] = f.Path("~/elsewhere")
		assert.False(t, f.host.Found(f.site))
		f.install(install.User)
		assert.FileExists(t, f.Path("~/elsewhere/"+c.file))
		assert.True(t, f.host.Found(f.site))
	}
}

func TestApplyLeavesAFileThatChangedMeanwhile(t *testing.T) {
	f := newFixture(t, "codex", nil)
	plan, err := f.host.Install(f.site, install.User, binary)
	require.NoError(t, err)
	f.Write(map[string]string{"~/.codex/hooks.json": theirs})
	before := f.files()
	assert.ErrorContains(t, plan.Apply(), "changed just now")
	assert.Equal(t, before, f.files())
}

func TestCodexHooksKeepTheirPlace(t *testing.T) {
	f := newFixture(t, "codex", map[string]string{"~/.codex/hooks.json": "\uFEFF" + `{"description":"mine"}`})
	f.install(install.User)
	assert.Empty(t, f.faults(), "Codex reads no byte order mark")
	f.edit("~/.codex/hooks.json", `}]}],"SessionStart"`, `}]},{"hooks":[{"type":"command","command":"later"}]}],"SessionStart"`)
	f.uninstall(install.User)
	assert.JSONEq(t, `{"description":"mine","hooks":{"PreToolUse":[{"hooks":[]},{"hooks":[{"type":"command","command":"later"}]}]}}`,
		f.read("~/.codex/hooks.json"))
}

func TestCodexInTwoScopes(t *testing.T) {
	f := newFixture(t, "codex", nil)
	f.install(install.User)
	assert.Empty(t, f.install(install.Project).Edits, "the user's hook covers the project")
	f.uninstall(install.User)

	f.install(install.Project)
	f.install(install.User)
	assert.Contains(t, f.faults(), "more than once")
	f.uninstall(install.Project)
	assert.Empty(t, f.faults())
}

func TestCodexProjectsWhoseHooksWouldNotLoad(t *testing.T) {
	f := newFixture(t, "codex", nil)
	f.Write(map[string]string{"~/.codex/config.toml": "[projects.'" + f.Root + "']\ntrust_level = 'untrusted'\n"})
	_, err := f.host.Install(f.site, install.Project, binary)
	assert.ErrorContains(t, err, "marked untrusted")

	f.site.Project = f.Path("~/linked")
	f.Git("worktree", "add", "--quiet", f.site.Project)
	_, err = f.host.Install(f.site, install.Project, binary)
	assert.ErrorContains(t, err, "linked worktree")
}
