package check

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// ProvesNothing reports whether a command passes whatever the worktree holds,
// as true, echo, "go version" and "sh -c 'make || true'" do.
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
			return scriptProvesNothing(args[flag+1])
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

func scriptProvesNothing(script string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	return err == nil && allProveNothing(file.Stmts...)
}

func allProveNothing(stmts ...*syntax.Stmt) bool {
	return !slices.ContainsFunc(stmts, func(stmt *syntax.Stmt) bool { return !stmtProvesNothing(stmt) })
}

func stmtProvesNothing(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		var argv []string
		for _, word := range cmd.Args {
			argv = append(argv, literal(word.Parts))
		}
		return !stmt.Negated && ProvesNothing(argv)
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.OrStmt {
			return allProveNothing(cmd.Y) && !exits(cmd.Y)
		}
		return allProveNothing(cmd.X, cmd.Y)
	case *syntax.Subshell:
		return allProveNothing(cmd.Stmts...)
	case *syntax.Block:
		return allProveNothing(cmd.Stmts...)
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
