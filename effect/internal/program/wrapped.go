package program

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/builtin"
	"github.com/dhfgate/dhf/effect/internal/recipe"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/shellword"
)

// runCommands follows the commands, shell text and package scripts that the program starts.
func (a *application) runCommands() {
	if a.Dry {
		return
	}
	for _, v := range a.inv.Values {
		switch v.Role {
		case table.Shell:
			text := v.Text
			if slices.Contains(a.inv.Roles, table.Shell+"...") && slices.Contains(a.inv.Operands, text) {
				text = strings.Join(append([]string{text}, a.inv.Rest...), " ")
			}
			a.printed = append(a.printed, a.Shell(shell.Script{Text: text}))
		case table.Wrapped, table.Guest:
			a.Guest = a.Guest || v.Role == table.Guest
			if dir := a.inv.Last("--workdir"); a.Mounts != nil && strings.HasPrefix(dir, "/") {
				a.Dir = dir
			}
			a.spawn(append([]string{v.Text}, a.inv.Rest...))
		case table.PackageScript:
			a.packageScript(v.Text)
		}
	}
}

// spawn follows a wrapped command, which may start with assignments and name a package.
func (a *application) spawn(argv []string) {
	for len(argv) > 0 {
		name, value, ok := strings.Cut(argv[0], "=")
		if ok && syntax.ValidName(name) {
			a.Setenv(name, value)
		} else if argv[0] != "--" {
			break
		}
		argv = argv[1:]
	}
	if len(argv) == 0 {
		return
	}
	if at := strings.LastIndexByte(argv[0], '@'); at >= 0 && !strings.HasPrefix(argv[0], ".") && !strings.HasPrefix(argv[0], "/") {
		name := argv[0]
		if at > 0 {
			name = name[:at]
		}
		name = strings.TrimPrefix(strings.TrimSuffix(name, "/cli"), "@") // @scope/cli is named for its scope.
		argv = append([]string{name[strings.LastIndexByte(name, '/')+1:]}, argv[1:]...)
	}
	a.printed = append(a.printed, a.Spawn(append(a.interpreterOf(argv[0]), argv...)...))
}

// interpreterOf returns the program with which a runner such as uv starts a source file, if name is one.
func (a *application) interpreterOf(name string) []string {
	if builtin.Command(filepath.Base(name)) != nil {
		return nil
	}
	switch filepath.Ext(name) {
	case ".py":
		return []string{"python"}
	case ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx":
		return []string{"node"}
	}
	if name == "-" {
		return []string{"python"}
	}
	return nil
}

func (a *application) packageScript(name string) {
	args := a.inv.Rest
	if !slices.Contains(a.inv.Operands, name) {
		args = slices.Concat(a.inv.Operands, args)
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	manifest, ok := a.nearest("package.json")
	var content []byte
	if ok && a.inv.In(table.Package) == nil {
		content = []byte(a.Files.Open(manifest).String())
	}
	lines, _ := recipe.PackageScripts(content, name)
	if lines == nil {
		a.Run()
		// Package managers other than npm fall back on a program of that name.
		if a.inv.In(table.Package) == nil && slices.Contains(a.inv.Operands, name) && a.Program != "npm" {
			a.spawn(append([]string{name}, args...))
		}
		return
	}
	pre, _ := recipe.PackageScripts(content, "pre"+name)
	a.Dir = filepath.Dir(manifest)
	for i, line := range lines {
		if i == min(len(pre), 1) && len(args) > 0 {
			line += " " + shellword.Join(args...)
		}
		a.printed = append(a.printed, a.Shell(shell.Script{Text: line, Stored: true}))
	}
}

// nearest returns the file of that name in the working directory or the closest folder above it.
func (a *application) nearest(name string) (string, bool) {
	for dir := a.Dir; word.Known(dir) && !a.Guest; dir = filepath.Dir(dir) {
		if file := a.Files.Resolve(dir, name); a.Files.Stat(file).Kind == view.File {
			if filepath.IsAbs(name) {
				return name, true
			}
			return filepath.Join(dir, name), true
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return "", false
}
