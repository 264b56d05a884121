package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// configure follows the builtins that change the shell's own state.
func (sh *Shell) configure(w world, name string, args []string) world {
	if name == "set" {
		w.vars = setOptions(w.vars, args)
		return w
	}
	letters, operands := options(args, "")
	switch name {
	case "shopt":
		_, on := letters['s']
		for _, option := range operands {
			w.vars = turn(w.vars, "-"+option, on)
		}
	case "alias":
		if defined := w.vars.list(aliases); sh.spend(len(defined) / namesPerStep) {
			w.vars = w.vars.setList(aliases, slices.Concat(defined, operands)...)
		}
	case "shift":
		n, _ := strconv.Atoi(word.At(operands, 0, "1"))
		args := w.vars.list(positional)
		w.vars = w.vars.setList(positional, args[min(max(n, 0), len(args)):]...)
	case "unset":
		for _, name := range operands {
			if _, isFunction := letters['f']; isFunction {
				name += functionSuffix
			}
			if name != "" {
				w = sh.assign(w, name, variable{unset: true})
			}
		}
	case "trap":
		if actions := w.vars.list(traps); len(operands) > 1 && operands[0] != "-" && !slices.Contains(actions, operands[0]) && sh.spend(len(actions)) {
			w.vars = w.vars.setList(traps, append(slices.Clip(actions), operands[0])...)
		}
	}
	return w
}

func setOptions(t *vars, args []string) *vars {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			return t.setList(positional, args[i+1:]...)
		case len(arg) < 2 || arg[0] != '-' && arg[0] != '+':
			return t.setList(positional, args[i:]...)
		case strings.HasSuffix(arg, "o") && i+1 < len(args):
			i++
			arg += map[string]string{"errexit": "e", "nounset": "u", "allexport": "a"}[args[i]]
		}
		for _, option := range []string{exitOnError, unsetIsError, exportAll} {
			if strings.Contains(arg, option[1:]) {
				t = turn(t, option, arg[0] == '-')
			}
		}
	}
	return t
}

func turn(t *vars, option string, on bool) *vars {
	if on {
		return t.setList(option, "on")
	}
	return t.setList(option)
}
