package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// The rest of the shell's state is kept as variables with names that none can have.
const (
	positional     = "@"
	scriptName     = "0"
	dirStack       = "-dirs"
	linkedDir      = "-pwd"
	aliases        = "-aliases"
	traps          = "-traps"
	exitOnError    = "-e"
	unsetIsError   = "-u"
	exportAll      = "-a"
	globHidden     = "-dotglob"
	globToNothing  = "-nullglob"
	functionSuffix = "()"
)

// A variable is a string, an array or a function.
type variable struct {
	values   []string
	keys     []string // of the values, if they are not just numbered
	unset    bool
	exported bool
	level    int  // of the shell that set it
	content  bool // it holds text from a heredoc or a file
	body     *syntax.Stmt
	source   *source
}

func scalar(value string) variable { return variable{values: []string{value}} }

func (v variable) first() string {
	if len(v.values) == 0 {
		return ""
	}
	return v.values[0]
}

// indices returns the key or number of each value.
func (v variable) indices() []string {
	indices := slices.Clone(v.keys)
	for i := len(indices); i < len(v.values); i++ {
		indices = append(indices, strconv.Itoa(i))
	}
	return indices
}

func (v variable) equal(o variable) bool {
	return v.unset == o.unset && v.exported == o.exported && v.level == o.level && v.body == o.body && slices.Equal(v.values, o.values)
}

// vars is an immutable map: a binary tree that branches on the bits of a name's
// hash. Setting a variable copies one path, so worlds share all the rest.
type vars struct {
	name     string
	variable variable
	branches [2]*vars
}

func hash(name string) uint64 {
	h := uint64(14695981039346656037) // FNV-1a
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * 1099511628211
	}
	return h ^ h>>32
}

func (t *vars) get(name string) (variable, bool) {
	for h := hash(name); t != nil; t, h = t.branches[h&1], h>>1 {
		if t.name == name {
			return t.variable, true
		}
	}
	return variable{}, false
}

// has reports whether an option is on.
func (t *vars) has(name string) bool { return len(t.list(name)) > 0 }

func (t *vars) list(name string) []string {
	v, _ := t.get(name)
	return v.values
}

func (t *vars) set(name string, v variable) *vars {
	if old, ok := t.get(name); ok && old.equal(v) {
		return t
	}
	return t.insert(hash(name), name, v)
}

func (t *vars) setList(name string, values ...string) *vars {
	return t.set(name, variable{values: values})
}

func (t *vars) insert(h uint64, name string, v variable) *vars {
	if t == nil {
		return &vars{name: name, variable: v}
	}
	twin := *t
	if t.name == name {
		twin.variable = v
	} else {
		twin.branches[h&1] = t.branches[h&1].insert(h>>1, name, v)
	}
	return &twin
}

// restore returns t with the variable as it is in earlier.
func (t *vars) restore(name string, earlier *vars) *vars {
	v, ok := earlier.get(name)
	if !ok {
		v = variable{level: forgotten}
	}
	return t.set(name, v)
}

// forgotten is the level of a variable that no shell has set.
const forgotten = -1

// unshared yields the names in t, but for the parts that it shares with other.
func (t *vars) unshared(other *vars, yield func(name string)) {
	if t == nil || t == other {
		return
	}
	yield(t.name)
	for i, branch := range t.branches {
		if other == nil {
			branch.unshared(nil, yield)
		} else {
			branch.unshared(other.branches[i], yield)
		}
	}
}

// mergeVars returns the variables of a and b, of which those that differ are unknown.
func mergeVars(a, b *vars) *vars {
	merged := a
	visit := func(name string) {
		x, inA := a.get(name)
		y, _ := b.get(name)
		switch {
		case x.equal(y):
		case name[0] == '-' || strings.HasSuffix(name, functionSuffix):
			if !inA {
				merged = merged.set(name, y)
			}
		default:
			merged = merged.set(name, variable{
				values:   []string{word.Blur(slices.Concat(x.values, y.values)...)},
				exported: x.exported || y.exported, level: max(x.level, y.level),
			})
		}
	}
	a.unshared(b, visit)
	b.unshared(a, visit)
	return merged
}
