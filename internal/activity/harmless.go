package activity

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
)

// mayChange reports whether a change to a worktree can be put down to e.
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
	args := e.Args
	for len(args) > 1 && (args[0] == "-C" || args[0] == "-c") {
		args = args[2:]
	}
	switch operand(args) {
	case "add", "branch", "commit", "config", "fetch", "notes", "remote", "tag":
		return e.Program == "git"
	}
	return false
}

// onlyLooks reports whether a tool is named like mcp__tracker__get_issue.
func onlyLooks(tool string) bool {
	name := strings.ToLower(tool)
	if i := strings.LastIndex(name, "__"); i >= 0 {
		name = name[i+len("__"):]
	}
	verb, _, _ := strings.Cut(strings.ReplaceAll(name, "-", "_"), "_")
	return slices.Contains([]string{"get", "list", "read", "search", "find", "view", "query"}, verb) &&
		!containsAny(name, "_and_", "_or_", "replace")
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
