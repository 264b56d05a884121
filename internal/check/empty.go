package check

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// ProvesNothing reports whether a command passes whatever the worktree holds,
// as true, echo, "go version" and "sh -c 'make | tail'" do.
func ProvesNothing(argv []string) bool {
	if len(argv) == 0 {
		return true
	}
	args := argv[1:]
	switch strings.TrimSuffix(filepath.Base(argv[0]), ".exe") {
	case "", ".", ":", "true", "echo", "printf", "pwd", "ls", "cat", "head", "tail", "wc", "tee", "touch", "sleep", "cd", "set", "export",
		"date", "whoami", "id", "uname", "hostname", "printenv", "which", "yes", "dhf":
		return true
	case "exit":
		return len(args) == 0 || args[0] == "0"
	case "git":
		return len(args) == 0 || slices.Contains([]string{"status", "log", "show", "branch", "rev-parse", "diff", "version", "--version"}, args[0]) &&
			!slices.ContainsFunc(args, func(arg string) bool { return arg == "--check" || arg == "--exit-code" || arg == "--quiet" })
	case "env", "command", "exec", "nice", "nohup", "time", "timeout":
		start := slices.IndexFunc(args, func(arg string) bool { return !isWrapperOption(arg) })
		return start < 0 || ProvesNothing(args[start:])
	case "sh", "bash", "dash", "zsh":
		flag := slices.IndexFunc(args, func(arg string) bool {
			return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.Contains(arg, "c")
		})
		if flag >= 0 && flag+1 < len(args) {
			return scriptProvesNothing(args[:flag+1], args[flag+1])
		}
		if len(args) == 0 {
			return true
		}
	}
	return len(args) == 1 && args[0] == "version" || slices.Contains(args, "--version") || slices.Contains(args, "--help")
}

func isWrapperOption(arg string) bool {
	return arg == "" || strings.Contains(arg, "=") || strings.ContainsAny(arg[:1], "-0123456789")
}

func scriptProvesNothing(flags []string, script string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	mayEndEarly := slices.ContainsFunc(flags, func(flag string) bool { return strings.Contains(flag, "e") || flag == "pipefail" }) ||
		strings.Contains(script, "set -") || strings.Contains(script, "exit") || strings.Contains(script, "exec")
	return err == nil && shell{lastDecides: !mayEndEarly}.provesNothing(file.Stmts...)
}

// A shell is what is known of how a script comes by its exit code.
type shell struct {
	// lastDecides means that all but the last command of a list or pipeline may fail unnoticed.
	lastDecides bool
}

func (sh shell) provesNothing(stmts ...*syntax.Stmt) bool {
	if sh.lastDecides {
		stmts = stmts[max(0, len(stmts)-1):]
	}
	return !slices.ContainsFunc(stmts, func(stmt *syntax.Stmt) bool { return stmt.Negated || !sh.commandProvesNothing(stmt.Cmd) })
}

func (sh shell) commandProvesNothing(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		var argv []string
		for _, word := range cmd.Args {
			argv = append(argv, literal(word.Parts))
		}
		return ProvesNothing(argv)
	case *syntax.BinaryCmd:
		switch cmd.Op {
		case syntax.OrStmt:
			return sh.provesNothing(cmd.Y) && !exits(cmd.Y)
		case syntax.AndStmt:
			return sh.provesNothing(cmd.X) && sh.provesNothing(cmd.Y)
		default:
			return sh.provesNothing(cmd.X, cmd.Y)
		}
	case *syntax.IfClause:
		return sh.provesNothing(cmd.Then...) && (cmd.Else == nil || sh.commandProvesNothing(cmd.Else))
	case *syntax.Subshell:
		return sh.provesNothing(cmd.Stmts...)
	case *syntax.Block:
		return sh.provesNothing(cmd.Stmts...)
	}
	return false
}

// exits reports whether stmt is a bare exit, which passes on the failure before it.
func exits(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) == 1 && call.Args[0].Lit() == "exit"
}

// literal returns a word without its quotes, and with "$" for each expansion.
func literal(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(part.Value)
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(literal(part.Parts))
		default:
			word.WriteString("$")
		}
	}
	return word.String()
}
