package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/secret"
)

// The rest of the shell's state is kept as variables with names that none can have.
const (
	positional     = "@"
	scriptName     = "0"
	dirStack       = "-dirs"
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

// assigned returns the variable as the call has set it, if this shell can see it.
func (sh *Shell) assigned(t *vars, name string) (variable, bool) {
	v, ok := t.get(name)
	return v, ok && (v.exported || v.level == sh.level)
}

// lookup returns the variable that $name expands. One that nothing is known to
// set is both unset and unknown, since the agent's shell may have more than the hook sees.
func (sh *Shell) lookup(w world, name string) variable {
	v, ok := sh.assigned(w.vars, name)
	if !ok {
		v = sh.inherited(w, name)
	}
	// What the call spells out is no secret from the agent.
	if value := v.first(); value != "" && (!ok || !word.Known(value)) && secret.IsTokenName(name) {
		v.values = []string{word.Blur(value, word.Token)}
	}
	return v
}

func (sh *Shell) inherited(w world, name string) variable {
	switch name {
	case "PWD":
		return scalar(w.dir)
	case "HOME":
		return scalar(sh.ledger.Session.Home)
	case "IFS":
		return scalar(" \t\n")
	case "BASH_SOURCE":
		name, _ := w.vars.get(scriptName)
		return scalar(name.first())
	case "RANDOM", "SECONDS", "LINENO", "UID", "EUID", "PPID", "BASHPID", "OSTYPE", "BASH_VERSION", "BASH_REMATCH", "PIPESTATUS", "OLDPWD":
		return scalar(word.Unknown)
	}
	if value, ok := sh.ledger.Session.LookupEnv(name); ok {
		return scalar(value)
	}
	if name == "TMPDIR" { // Hosts set it in their sandboxes.
		return variable{values: []string{"/tmp"}, unset: true}
	}
	if w.vars.has(unsetIsError) || sh.ledger.Unseen {
		return variable{values: []string{word.Unknown}, unset: true}
	}
	return variable{values: []string{word.Unset}, unset: true}
}

// assign returns w with the variable set in this shell.
func (sh *Shell) assign(w world, name string, v variable) world {
	old, ok := sh.assigned(w.vars, name)
	if !ok {
		_, old.exported = sh.ledger.Session.LookupEnv(name)
	}
	v.exported, v.level = v.exported || old.exported || w.vars.has(exportAll), sh.level
	w.vars = w.vars.set(name, v)
	return w
}
