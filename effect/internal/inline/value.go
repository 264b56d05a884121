package inline

import (
	"path"
	"slices"
	"strings"
)

type valueKind uint8

const (
	unknown   valueKind = iota // data that is not known, and has no power of its own
	text                       // a string or path, in text
	constant                   // a number or a truth value, as written
	list                       // items
	choice                     // each of items in turn, as a loop variable is
	record                     // items, which have keys
	reference                  // a module or a member of one, by qualified name
	environ                    // the table of environment variables
	contents                   // an open file, or what was read from one
	document                   // an XML tree, whose write method takes a path
	database                   // a connection to the database file in text, or a cursor of it
	settings                   // the variables of the dotenv file in text
	parser                     // an INI parser, whose read method takes paths
	temporary                  // a path that the system chose in its temporary directory
)

type value struct {
	kind  valueKind
	text  string
	items []value
	// key names the value in a record or an argument list.
	key string
	// env is the environment variable whose value this one shows.
	env string
	// unsure means that it replaced another value or was changed, perhaps in a
	// branch that is not taken, so the true value may differ.
	unsure bool
}

func literal(s string) value { return value{kind: text, text: s} }

func named(name string) value { return value{kind: reference, text: name} }

func variable(name string) value {
	switch name {
	case "HOME", "USERPROFILE":
		return literal("~")
	case "PWD":
		return literal(".")
	case "TMPDIR":
		return value{kind: temporary}
	}
	return value{env: name}
}

// literal returns the string that v holds, or "".
func (v value) literal() string {
	if v.kind != text {
		return ""
	}
	return v.text
}

func (v value) field(key string) (value, bool) {
	for _, item := range v.items {
		if item.key == key {
			return item, true
		}
	}
	return value{}, false
}

// element is the value of a variable that loops over v.
func element(v value) value {
	if v.kind != list || len(v.items) > maxChoices || slices.ContainsFunc(v.items, func(item value) bool { return item.kind != text }) {
		return value{}
	}
	return value{kind: choice, items: v.items}
}

func (v value) each(change func(value) value) value {
	changed := value{kind: choice, items: make([]value, len(v.items))}
	for i, item := range v.items {
		changed.items[i] = change(item)
	}
	return changed
}

func (v value) isUnsure() bool {
	return v.unsure && v.kind != unknown || slices.ContainsFunc(v.items, func(item value) bool { return item.unsure && item.kind != unknown })
}

func concat(a, b value) value {
	sum := add(a, b)
	sum.unsure = a.unsure || b.unsure
	return sum
}

func add(a, b value) value {
	switch {
	case a.kind == text && b.kind == text && len(a.text)+len(b.text) <= maxText:
		return literal(a.text + b.text)
	case a.kind == list && b.kind == list && len(a.items)+len(b.items) <= maxItems:
		return value{kind: list, items: slices.Concat(a.items, b.items)}
	case a.kind == list && len(a.items) < maxItems:
		return concat(a, value{kind: list, items: []value{{}}})
	case a.kind == choice && b.kind == text:
		return a.each(func(item value) value { return concat(item, b) })
	case a.kind == text && b.kind == choice:
		return b.each(func(item value) value { return concat(a, item) })
	case a.kind == temporary:
		return a
	case a.kind == text && a.text == "":
		return b
	case a.env != "":
		return value{env: a.env}
	}
	return value{env: b.env}
}

// join joins paths. An absolute part replaces all before it.
func join(parts ...value) value {
	joined := literal(".")
	for _, part := range parts {
		switch s := part.literal(); {
		case part.kind == temporary, path.IsAbs(s), s == "~", strings.HasPrefix(s, "~/"):
			joined = part
		case joined.kind == text && joined.text == ".":
			joined = concat(literal(""), part)
		default:
			joined = concat(concat(joined, literal("/")), part)
		}
	}
	return joined
}

func parent(v value) value {
	if s := v.literal(); s != "" && len(s) <= maxText {
		if base := path.Base(s); base == "." || base == ".." || s == "~" {
			return literal(s + "/..")
		}
		return literal(path.Dir(path.Clean(s)))
	}
	return value{}
}

// A names is a list of words, each between spaces.
type names string

func (n names) has(word string) bool {
	return len(word) < len(n) && strings.Contains(string(n), " "+word+" ")
}

// covers reports whether n has the qualified name, or a name that it is a member of.
func (n names) covers(name string) bool {
	for end := range len(name) {
		if name[end] == '.' && n.has(name[:end]) {
			return true
		}
	}
	return n.has(name)
}

// derived is the result of a harmless method of v.
func derived(v value) value {
	if v.kind == contents {
		return v
	}
	return value{}
}
