package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// builtin follows a command that is part of the shell, and reports false for any other.
func (sh *Shell) builtin(w world, p *Process) (worlds, bool) {
	args := p.Argv[1:]
	w.status = succeeded
	switch name := strings.TrimPrefix(strings.TrimPrefix(p.Argv[0], "/usr"), "/bin/"); name {
	case ":", "true", "unalias", "hash", "disown", "ulimit", "bg", "fg", "complete", "setopt":
	case "false":
		w.status = failed
	case "type", "jobs", "wait", "times", "help", "dirs", "umask", "compgen", "history", "caller":
		w = sh.print(w, &p.Cause, word.Text(word.Unknown)).with(either)
	case "echo":
		w = sh.print(w, &p.Cause, word.Text(echo(args)))
	case "printf":
		w = sh.printf(w, p)
	case "pwd":
		dir := w.dir
		if !slices.Contains(args, "-P") {
			dir = sh.logicalDir(w)
		}
		w = sh.print(w, &p.Cause, word.Text(dir+"\n"))
	case "test", "[":
		w.status = sh.test(w, slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return name == "[" && arg == "]" }))
	case "cd", "pushd", "popd":
		return sh.changeDir(w, p), true
	case "exit", "return", "break", "continue":
		w = leap(w, name, args)
	case "set", "shopt", "alias", "shift", "unset", "trap":
		if name == "set" && len(args) == 0 {
			w = sh.print(w, &p.Cause, word.Text(word.Environment))
		}
		w = sh.configure(w, name, args)
	case "read", "mapfile", "readarray", "getopts":
		w = sh.read(w, name, args)
	case "eval":
		return sh.eval(w, p), true
	case "source", ".":
		return sh.sourceFile(w, p), true
	case "command", "builtin", "exec":
		return sh.prefixed(w, p), true
	default:
		return nil, false
	}
	return worlds{w}, true
}

// options splits a builtin's arguments into the letters of its options and its
// operands. Each letter in valued takes a value.
func options(args []string, valued string) (letters map[byte]string, operands []string) {
	letters = map[byte]string{}
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		arg := args[0]
		if args = args[1:]; arg == "--" {
			break
		}
		for i := 1; i < len(arg); i++ {
			letters[arg[i]] = ""
			if strings.IndexByte(valued, arg[i]) >= 0 {
				if letters[arg[i]] = arg[i+1:]; i+1 == len(arg) && len(args) > 0 {
					letters[arg[i]], args = args[0], args[1:]
				}
				break
			}
		}
	}
	return letters, args
}

func leap(w world, name string, args []string) world {
	n, err := 1, error(nil)
	if len(args) > 0 {
		n, err = strconv.Atoi(args[0])
	}
	switch name {
	case "break":
		w.jump, w.loops = breaking, min(max(n, 1), MaxDepth)
	case "continue":
		w.jump, w.loops = continuing, min(max(n, 1), MaxDepth)
	default:
		if w.jump = exiting; name == "return" {
			w.jump = returning
		}
		if w.status = either; len(args) > 0 && err == nil {
			w.status = statusOf(n == 0)
		}
	}
	return w
}

// prefixed follows the builtins that run the command after them.
func (sh *Shell) prefixed(w world, p *Process) worlds {
	letters, argv := options(p.Argv[1:], "a")
	_, asks := letters['v']
	if _, explains := letters['V']; asks || explains {
		return worlds{sh.print(w, &p.Cause, word.Text(word.Unknown+"/"+word.At(argv, 0, "")+"\n")).with(either)}
	}
	defer sh.leave(sh.frame)
	if !sh.enter() || len(argv) == 0 {
		return worlds{w}
	}
	ws := sh.execute(w, p.child(argv))
	if p.Argv[0] == "exec" {
		return ws.each(func(w world) world { return leap(w, "exit", nil) })
	}
	return ws
}
