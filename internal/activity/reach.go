package activity

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/worktree"
)

// anywhere is the path in the mark of a call that may change any file.
const anywhere = "."

// reach returns the paths that a call may change, by worktree.
func reach(req *gate.Request) map[string][]string {
	var paths map[string][]string
	add := func(dir, path string) {
		if paths == nil {
			paths = map[string][]string{}
		}
		paths[dir] = append(paths[dir], path)
	}
	runsIn := map[string]bool{}
	worktrees := worktree.In(req)
	name := func(path string) {
		if dir, _ := worktrees.Of(path); dir != "" {
			path, _ = realpath.Below(dir, path)
			add(dir, cmp.Or(filepath.ToSlash(path), anywhere))
		}
	}
	for i := range req.Effects {
		switch e := &req.Effects[i]; {
		case worktree.Adds(e): // A checkout is nobody's work.
		case e.Zone == gate.Scratch && e.Changes() && worktrees.Added(e.Path) != "":
			name(e.Path) // Scratch only until the worktree is there.
		case !mayChange(e):
		case e.Path == "" || e.Program == "git" && strings.Contains(filepath.ToSlash(e.Path)+"/", "/.git/"):
			runsIn[cmp.Or(e.Dir, req.Dir)] = true
		case e.Zone != gate.Scratch:
			name(e.Path)
		}
	}
	for place := range runsIn {
		dir, related := worktrees.Of(place)
		if !related {
			dir = req.Root // Code that runs from elsewhere can still reach the root.
		}
		add(dir, anywhere)
	}
	return paths
}

func mayChange(e *gate.Effect) bool {
	switch e.Category {
	case gate.Run, gate.DynamicExec:
		return !onlyChecks(e)
	case gate.RepoWrite, gate.Destructive, gate.Secret:
		return e.Capability() == gate.CanWrite && !onlyRecords(e)
	default:
		return false
	}
}

// onlyRecords reports whether e is a git command that leaves the files alone.
func onlyRecords(e *gate.Effect) bool {
	switch operand(e.Args) {
	case "add", "branch", "commit", "config", "fetch", "notes", "remote", "tag":
		return e.Program == "git"
	}
	return false
}

// onlyChecks reports whether e runs tests or a linter and asks for no rewriting.
// What changes meanwhile is far more likely someone else's doing than theirs.
func onlyChecks(e *gate.Effect) bool {
	rewrites := slices.ContainsFunc(e.Args, func(arg string) bool {
		name := strings.ToLower(strings.TrimLeft(arg, "-"))
		return name != arg && (name == "u" || name == "w") || containsAny(name, "update", "write", "bless", "golden", "regen") ||
			strings.HasPrefix(name, "fix") || strings.HasSuffix(name, "fix")
	})
	task := operand(e.Args)
	if task == "run" || task == "exec" {
		task = operand(e.Args[slices.Index(e.Args, task)+1:])
	}
	return !rewrites && (isCheck(e.Program) || isCheck(task))
}

func isCheck(name string) bool {
	name, _, _ = strings.Cut(name, ":") // as in test:unit
	switch name {
	case "test", "check", "lint", "vet", "clippy", "nextest", "typecheck",
		"pytest", "unittest", "mypy", "pyright", "flake8", "pylint",
		"jest", "vitest", "mocha", "eslint", "rspec", "phpunit", "ctest",
		"golangci-lint", "staticcheck", "shellcheck":
		return true
	}
	return false
}

// operand returns the first argument that is no flag, or "".
func operand(args []string) string {
	if i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }); i >= 0 {
		return args[i]
	}
	return ""
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
