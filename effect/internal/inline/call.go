package inline

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/shellword"
)

// A call is one call in the script. Its methods record what it does.
type call struct {
	e     *evaluator
	args  []value
	words string
}

// has reports whether there is a positional argument at index i.
func (c call) has(i int) bool { return i < len(c.args) && c.args[i].key == "" }

// arg returns the argument at index i, or the one with any of the keys.
func (c call) arg(i int, keys ...string) value {
	if c.has(i) {
		return c.args[i]
	}
	for _, key := range keys {
		if v, ok := c.option(key); ok {
			return v
		}
	}
	return value{}
}

// option returns a keyword argument, or a field of an object of options.
func (c call) option(key string) (value, bool) {
	for _, arg := range c.args {
		if arg.key == key {
			return arg, true
		}
		if v, ok := arg.field(key); ok && arg.kind == record {
			return v, true
		}
	}
	return value{}, false
}

// enabled reports whether an option is given, and may be true.
func (c call) enabled(key string) bool {
	v, given := c.option(key)
	return given && (v.kind != constant || !names(" False false 0 ").has(v.text))
}

func (c call) add(a Action) {
	a.Words = c.words
	c.e.script.Actions = append(c.e.script.Actions, a)
}

func (c call) opaque() value {
	c.e.script.Opaque = true
	return value{}
}

// relyOn notes the values that settle what the call changes or runs.
func (c call) relyOn(values ...value) {
	if slices.ContainsFunc(values, value.isUnsure) {
		c.opaque()
	}
}

// file records one action on a path.
func (c call) file(kind Kind, target value) value {
	if kind != Read {
		c.relyOn(target)
	}
	if target.kind == choice {
		target.each(func(item value) value { return c.file(kind, item) })
		return value{kind: contents}
	}
	switch target = join(c.e.dir, target); {
	case target.kind == temporary:
	case target.literal() != "":
		c.add(Action{Kind: kind, Text: target.text})
	case kind == DeleteTree:
		c.add(Action{Kind: Delete})
		c.opaque()
	case kind != Read:
		c.add(Action{Kind: kind})
	}
	return value{kind: contents}
}

// open records opening a file with a mode in the style of fopen.
func (c call) open(target, mode value, hasMode bool) value {
	if target.kind == constant { // a descriptor
		return value{}
	}
	c.relyOn(mode)
	if hasMode && (mode.kind != text || strings.ContainsAny(mode.text, "wax+")) {
		return c.file(Write, target)
	}
	return c.file(Read, target)
}

// transfer records a move or a copy.
func (c call) transfer(kind Kind, from, to value) {
	c.relyOn(from, to)
	from, to = join(c.e.dir, from), join(c.e.dir, to)
	switch {
	case from.kind == temporary:
		c.file(Write, to)
	case to.kind != temporary:
		c.add(Action{Kind: kind, Text: from.literal(), Dest: to.literal()})
	case kind == Move:
		c.file(Delete, from)
	default:
		c.file(Read, from)
	}
}

func (c call) chdir(dir value) {
	c.e.dir = join(c.e.dir, dir)
}

// start notes the options of a new process that change what its command means.
func (c call) start() {
	c.relyOn(c.args...)
	stdin, piped := c.option("stdin")
	if c.e.setsEnv || piped && stdin.text != "subprocess.DEVNULL" || slices.ContainsFunc([]string{"input", "env", "executable"}, c.enabled) {
		c.opaque()
	}
}

// shell records running a command line, in the directory that the call names.
func (c call) shell(command string) {
	c.start()
	dir := c.e.dir
	if cwd, ok := c.option("cwd"); ok {
		dir = join(dir, cwd)
	}
	switch name := dir.literal(); {
	case name == "" || command == "":
		command = ""
	case name == "~" || strings.HasPrefix(name, "~/"):
		command = "cd ~/" + shellword.Join("."+name[1:]) + " || exit\n" + command
	case name != ".":
		command = "cd " + shellword.Join(name) + " || exit\n" + command
	}
	c.add(Action{Kind: Shell, Text: command})
}

// exec records running a program with arguments.
func (c call) exec(command value) {
	c.start()
	if command.kind != list {
		command.items = []value{command}
	}
	argv := make([]string, len(command.items))
	for i, item := range command.items {
		argv[i] = item.literal()
	}
	_, moves := c.option("cwd")
	switch {
	case len(argv) == 0 || argv[0] == "":
		c.shell("")
	case !moves && c.e.dir.literal() == ".":
		c.add(Action{Kind: Exec, Argv: argv})
	case slices.Contains(argv, ""):
		c.shell("")
	default:
		c.shell(shellword.Join(argv...))
	}
}

// fetch records a request. What a server does with one that sends cannot be seen.
func (c call) fetch(url value, sends bool) {
	c.relyOn(url)
	c.add(Action{Kind: Fetch, Text: url.literal()})
	if sends {
		c.opaque()
	}
}

func (c call) print() {
	for _, arg := range c.args {
		if arg.env != "" {
			c.add(Action{Kind: PrintEnv, Text: arg.env})
		}
	}
}

func (c call) eval(code value) {
	switch code.kind {
	case text:
		c.e.nested(func() { c.e.run(code.text) })
	case contents:
		c.opaque()
	default:
		c.e.script.Evals = true
		c.opaque()
	}
}

// load returns the module of that name. One that is not known runs unseen code.
func (e *evaluator) load(name string, known bool) value {
	e.script.Opaque = e.script.Opaque || !known
	return named(name)
}
