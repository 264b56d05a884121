package shell

import (
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/secret"
)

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
		return scalar(sh.logicalDir(w))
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
