package table

import (
	"slices"
	"strings"
)

// Match reads the arguments of a command.
func (c *Command) Match(args []string) *Invocation {
	inv := &Invocation{Commands: []*Command{c}, Dashes: -1}
	inv.Help = len(args) == 1 && (args[0] == "--version" || args[0] == "-version")
	inv.read(args)
	if len(inv.Operands) == 0 && inv.Default != nil {
		inv.read(inv.Default)
	}
	inv.assignRoles()
	inv.Values = append(inv.Values, inv.Implies...)
	return inv
}

func (inv *Invocation) read(args []string) {
	inv.scan(args)
	for i, g := range inv.given {
		// A subcommand that came after the flag may have its own meaning for it.
		if final := inv.flag(g.name); g.flag == nil || final != nil && len(final.Roles) == len(g.flag.Roles) {
			inv.given[i].flag = final
		}
	}
	inv.settle()
}

func (inv *Invocation) scan(args []string) {
	for len(args) > 0 {
		if inv.command().As != nil {
			inv.Rest = args
			return
		}
		arg := args[0]
		args = args[1:]
		switch {
		case inv.Dashes < 0 && arg == "--":
			inv.Dashes = len(inv.Operands)
		case inv.Dashes < 0 && len(arg) > 1 && arg[0] == '-':
			args = inv.scanFlag(arg, args)
		case !inv.descend(arg):
			args = inv.scanOperand(arg, args)
		}
	}
}

// descend moves to the subcommand that arg names, if it names one.
func (inv *Invocation) descend(arg string) bool {
	var sub *Command
	if len(inv.Operands) == 0 {
		sub = Find(arg, inv.command().Subcommands)
	}
	if sub == nil {
		sub = Find(arg, inv.command().Verbs)
	}
	if sub != nil {
		inv.Commands, inv.Operands = append(inv.Commands, sub), nil
	}
	return sub != nil
}

// scanOperand takes an operand, and returns the arguments that are left.
func (inv *Invocation) scanOperand(arg string, args []string) []string {
	// No command has more words of its own before the one that it wraps.
	const lastWrapped = 4
	at := len(inv.Operands)
	inv.Operands = append(inv.Operands, arg)
	if at > lastWrapped || len(args) == 0 {
		return args
	}
	inv.settle()
	roles := inv.operandRoles()
	takesRest := at < len(roles) && roles[at].takesRest()
	// In "text... command", the command is what follows "--", if that is there.
	if n := len(roles); n >= 2 && roles[n-1].takesRest() && (inv.Dashes >= 0 || slices.Contains(args, "--")) {
		if _, repeats := roles[n-2].Single(); repeats {
			takesRest = inv.Dashes == at
		}
	}
	if takesRest {
		inv.Rest = args
		return nil
	}
	return args
}

// scanFlag takes one argument that starts with a dash, and returns those that are left.
func (inv *Invocation) scanFlag(arg string, args []string) []string {
	name, value, attached := strings.Cut(arg, "=")
	flag := inv.flag(name)
	long := arg[1] == '-' || inv.command().Style == Go
	if long || flag != nil && (len(name) > 2 || !attached) {
		inv.Help = inv.Help || flag == nil && !attached && inv.sameFlag(name, "--help")
		return inv.take(given{flag, name, value}, attached, args)
	}
	for i := 1; i < len(arg); i++ {
		name := "-" + arg[i:i+1]
		flag := inv.flag(name)
		if flag != nil && flag.Roles != nil {
			return inv.take(given{flag, name, strings.TrimPrefix(arg[i+1:], "=")}, i+1 < len(arg), args)
		}
		inv.given = append(inv.given, given{flag: flag, name: name})
	}
	return args
}

// take records a flag with its values, and returns the arguments that are left.
func (inv *Invocation) take(g given, attached bool, args []string) []string {
	if g.flag != nil && g.flag.Roles == nil && g.value == "false" {
		return args // A switch that is turned off.
	}
	if g.flag != nil && (attached || !g.flag.Optional) {
		for i, role := range g.flag.Roles {
			if i > 0 || !attached {
				if len(args) == 0 {
					break
				}
				g.value, args = args[0], args[1:]
			}
			inv.add(role, g.value)
			if role == Wrapped || role == Guest {
				inv.Rest, args = args, nil
			}
		}
	}
	inv.given = append(inv.given, g)
	return args
}

// flag returns the description of the flag that is spelled name, or nil.
func (inv *Invocation) flag(name string) *Flag {
	flag := inv.flagWhere(func(listed string) bool { return inv.sameFlag(listed, name) })
	if flag == nil && inv.command().Style == GNU && len(name) > 2 && name[1] == '-' {
		// A prefix of several flags is an error, so it does no harm to take the first.
		return inv.flagWhere(func(listed string) bool {
			return strings.HasPrefix(listed, name) && !strings.Contains(listed, "=")
		})
	}
	return flag
}

// flagWhere returns the flag with a name that passes the test, the innermost subcommand's first.
func (inv *Invocation) flagWhere(test func(name string) bool) *Flag {
	for _, command := range slices.Backward(inv.Commands) {
		for i := range command.Flags {
			if slices.ContainsFunc(command.Flags[i].Names, test) {
				return &command.Flags[i]
			}
		}
	}
	return nil
}

func (inv *Invocation) sameFlag(a, b string) bool {
	return a == b || inv.command().Style == Go && strings.TrimLeft(a, "-") == strings.TrimLeft(b, "-")
}
