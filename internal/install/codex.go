package install

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/settings"
)

var codex = Host{
	Name: "codex",
	Unreported: []string{
		"text typed into a running command (dhf install turns that off)",
		"web searches, which run on the provider's servers",
		"the script of code mode, though each call that it makes is reported",
	},

	program: "codex",
	dir:     codexHome,
	file:    "hooks.json",
	local:   ".codex/hooks.json",

	events:  []string{"PreToolUse", "SessionStart", "Stop"},
	handler: func(command string) handler { return handler{Type: "command", Command: command, Timeout: hostTimeout} },
	indexed: true,
	adjust:  adjustCodex,
	audit:   auditCodex,

	probe:  claudeProbe,
	denial: []string{"hookSpecificOutput", "permissionDecision"},
}

// codexHome is spelled as Codex spells it, since the path is part of a hook's key.
func codexHome(s Site) string {
	if dir := s.Getenv("CODEX_HOME"); dir != "" {
		return realpath.Resolver(realpath.Readlink).Join(s.Project, dir)
	}
	return filepath.Join(s.Home, ".codex")
}

func codexConfig(s Site) string { return filepath.Join(codexHome(s), "config.toml") }

// adjustCodex records trust in the hooks, without which Codex skips them in silence.
func adjustCodex(plan *Plan, site Site, file *hookFile) error {
	path := codexConfig(site)
	stored, config, err := load(path, settings.ParseTOML)
	if err != nil {
		return err
	}
	unchanged, hashes := config.Bytes(), trustHashes(file)
	for key := range trustedKeys(config) {
		if strings.HasPrefix(key, file.path+":") && hashes[key] == "" {
			err = errors.Join(err, config.Undo("hooks", "state", key))
		}
	}
	if len(hashes) > 0 {
		err = errors.Join(err, trust(plan, site, config, hashes))
	} else {
		err = errors.Join(err, distrust(plan, site, config))
	}
	if err != nil {
		return fmt.Errorf("cannot adjust %s: %w", path, err)
	}
	if after := config.Bytes(); !bytes.Equal(after, unchanged) {
		plan.edit(path, stored, after, len(after) == 0)
	}
	return nil
}

func trust(plan *Plan, site Site, config *settings.TOML, hashes map[string]string) (err error) {
	set := func(note string, value any, path ...string) {
		if config.Get(path...) != value && !slices.Contains(plan.Notes, note) {
			plan.Notes = append(plan.Notes, note)
		}
		err = errors.Join(err, config.Set(value, path...))
	}
	set("Turned off typing into running commands (features.unified_exec_tty), which Codex does not report to hooks.",
		false, "features", "unified_exec_tty")
	if plan.scope == Project {
		if inLinkedWorktree(site) {
			return errors.New("a linked worktree's own hooks are not loaded by Codex: install for the user instead")
		}
		if config.Get("projects", site.Project, "trust_level") == "untrusted" {
			return errors.New("the project is marked untrusted, so Codex would not load its hooks: install for the user instead")
		}
		set("Marked the project as trusted. Codex loads its hooks only then, and with them all of its .codex folder.",
			"trusted", "projects", site.Project, "trust_level")
	}
	for _, key := range slices.Sorted(maps.Keys(hashes)) {
		set("Recorded trust in these hooks, since Codex skips an untrusted hook without a word.",
			hashes[key], "hooks", "state", key, "trusted_hash")
	}
	return err
}

func inLinkedWorktree(site Site) bool {
	repo, found := git.At(site.Project)
	return found && repo.Dir != repo.Common
}

func distrust(plan *Plan, site Site, config *settings.TOML) (err error) {
	if plan.scope == Project {
		err = config.Undo("projects", site.Project, "trust_level")
	}
	if config.Edited("hooks", "state") {
		return err // The hook in another file still needs the terminal closed.
	}
	return errors.Join(err, config.Undo("features", "unified_exec_tty"))
}

func trustedKeys(config *settings.TOML) map[string]any {
	state, _ := config.Get("hooks", "state").(map[string]any)
	return state
}

// trustHashes returns the hash that Codex expects under the key of each of dhf's hooks.
func trustHashes(file *hookFile) map[string]string {
	hashes := map[string]string{}
	for _, r := range file.registrations(file.host.events...) {
		hashes[fmt.Sprintf("%s:%s:%d:%d", file.path, snakeCase(r.event), r.group, r.index)] = trustHash(r)
	}
	return hashes
}

// trustHash is the SHA-256 of the hook as compact JSON with sorted keys.
func trustHash(r registration) string {
	const defaultTimeout = 600
	hook := map[string]any{"event_name": snakeCase(r.event), "hooks": []any{map[string]any{
		"async": r.Async, "command": r.Command, "timeout": cmp.Or(r.Timeout, defaultTimeout), "type": r.Type,
	}}}
	if r.matcher != "" {
		hook["matcher"] = r.matcher
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(hook) // Strings and numbers always encode.
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(text.Bytes())))
}

func snakeCase(name string) string {
	var snake []rune
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(letter))
	}
	return string(snake)
}

func auditCodex(site Site, file *hookFile) (findings []Finding) {
	for _, key := range slices.Sorted(maps.Keys(value[map[string]any](file))) {
		if key != "hooks" && key != "description" {
			findings = append(findings, fault("Remove that key.", "Codex does not load %s, because of the unknown key %q", file.path, key))
		}
	}
	reinstall, user := file.reinstall(site), codexConfig(site)
	for _, path := range distinct(user, site.inProject(".codex/config.toml"), filepath.Join(site.Dir, ".codex", "config.toml")) {
		_, config, err := load(path, settings.ParseTOML)
		if err != nil {
			findings = append(findings, fault("Mend the file.", "%v", err))
			continue
		}
		if config.Get("features", "hooks") == false {
			findings = append(findings, switchedOff(path, "features.hooks"))
		}
		switch terminal := config.Get("features", "unified_exec_tty"); {
		case path == user && terminal != false:
			findings = append(findings, fault(reinstall, "%s lets the agent type into running commands, unseen", path))
		case terminal == true:
			findings = append(findings, fault("Remove features.unified_exec_tty from it.", "%s lets the agent type into running commands, unseen", path))
		}
		if path == user {
			findings = append(findings, auditTrust(site, file, config)...)
		}
	}
	return findings
}

func auditTrust(site Site, file *hookFile, config *settings.TOML) (findings []Finding) {
	hashes := trustHashes(file)
	trusted := true
	if file.path != file.host.File(site, User) {
		trusted = config.Get("projects", site.Project, "trust_level") == "trusted" && !inLinkedWorktree(site)
		findings = append(findings, note("Codex does not load %s in a linked worktree that has no .codex folder", file.path))
	}
	for _, key := range slices.Sorted(maps.Keys(hashes)) {
		trusted = trusted && config.Get("hooks", "state", key, "trusted_hash") == hashes[key]
		if config.Get("hooks", "state", key, "enabled") == false {
			findings = append(findings, switchedOff(codexConfig(site), fmt.Sprintf("hooks.state.%q.enabled", key)))
		}
	}
	if !trusted {
		findings = append(findings, fault(file.reinstall(site), "Codex does not trust the hooks in %s, and skips them", file.path))
	}
	return findings
}
