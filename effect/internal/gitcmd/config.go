package gitcmd

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
)

// canonical returns a key as git lists it: only a subsection keeps its case.
func canonical(key string) string {
	first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
	if first < 0 {
		return strings.ToLower(key)
	}
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

// setting returns the value that a canonical key has for c, or "".
func (c *command) setting(key string) string {
	for _, option := range slices.Backward(c.global.All("-c")) {
		if name, value, _ := strings.Cut(option, "="); canonical(name) == key {
			return value
		}
	}
	r := c.repo()
	if value, ok := r.settings[key]; ok {
		return value
	}
	if r.stored == nil {
		r.stored = map[string]string{}
		for _, entry := range git.Fields([]byte(c.ask("config", "--null", "--list"))) {
			name, value, _ := strings.Cut(entry, "\n")
			r.stored[name] = value
		}
	}
	return r.stored[key]
}

// isCommand reports whether the value of a canonical key is shell text.
func isCommand(key string) bool {
	switch key[strings.LastIndexByte(key, '.')+1:] {
	case "pager", "editor", "sshcommand", "fsmonitor", "askpass", "gitproxy", "external", "command", "cmd", "program", "textconv",
		"driver", "clean", "smudge", "process", "helper", "difffilter", "uploadpack", "receivepack", "packobjectshook", "alternaterefscommand":
		return true
	}
	return strings.HasPrefix(key, "pager.")
}

// runsPrograms reports whether a setting makes later git commands run something.
func runsPrograms(key, value string) bool {
	section, _, _ := strings.Cut(key, ".")
	switch {
	case section == "alias", section == "submodule" && strings.HasSuffix(key, ".update"):
		return strings.HasPrefix(value, "!") || !word.Known(value)
	case section == "include", section == "includeif", section == "protocol", !word.Known(key):
		return true
	}
	return key == "core.hookspath" || key == "init.templatedir" || isCommand(key)
}

// runConfigured follows the programs that this command's own options and environment name.
func (c *command) runConfigured() {
	var commands []string
	for _, option := range c.global.All("-c") {
		key, value, _ := strings.Cut(option, "=")
		if key = canonical(key); isCommand(key) && !strings.HasSuffix(key, ".helper") || strings.HasPrefix(value, "!") && !strings.HasPrefix(key, "alias.") {
			commands = append(commands, strings.TrimPrefix(value, "!"))
		}
	}
	for _, name := range []string{"GIT_PAGER", "PAGER", "GIT_EXTERNAL_DIFF", "GIT_ASKPASS", "GIT_SSH_COMMAND"} {
		if value, ok := c.Assigned(name); ok {
			commands = append(commands, value)
		}
	}
	for _, text := range commands {
		// Options for ssh only shape the connection that git makes anyway.
		if isSSH := strings.HasPrefix(text, "ssh") && !strings.ContainsAny(text, ";&|`$"); text != "" && !isSSH {
			c.Shell(shell.Script{Text: text})
		}
	}
}

// config follows git config.
func (c *command) config() {
	inv, file := c.inv, c.inv.Last("--file")
	edits := inv.Has("--edit") || inv.Subcommand() == "edit"
	writes := edits || inv.Has("--unset") || inv.Subcommand() == "unset" || len(inv.Operands) > 1
	if inv.Has("--get") || inv.Subcommand() == "get" || !writes {
		c.Read(file)
		return
	}
	key, value := canonical(word.At(inv.Operands, 0, "")), word.At(inv.Operands, 1, "")
	c.repo().settings[key] = value
	switch {
	case file != "":
		c.Append(file, word.Text(word.Unknown))
	case (edits || runsPrograms(key, value)) && (inv.Has("--global") || !c.IsScratch(c.repo().gitDir())):
		c.Alter(gate.Protected, "would change a git setting that runs programs",
			"Pass the setting to one command with git -c KEY=VALUE, or ask the person to change it.")
	case inv.Has("--global") && !c.IsScratch(c.Getenv("HOME")):
		c.Alter(gate.Outside, "would change git's settings for every repository", "Leave out --global, or pass the setting with git -c KEY=VALUE.")
	case !inv.Has("--global"):
		inv.Effects = []gate.Category{gate.RepoWrite}
	}
}

// remote notes where a new remote leads.
func (c *command) remote() {
	switch operands := c.inv.Operands; c.inv.Subcommand() {
	case "add", "set-url":
		if len(operands) == 2 {
			c.repo().settings["remote."+operands[0]+".url"] = operands[1]
		}
	case "show":
		if len(operands) == 0 {
			c.drop(gate.Network)
		}
	}
}
