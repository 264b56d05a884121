package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// assignment follows name=value, name+=value, name[key]=value or name=(values).
func (sh *Shell) assignment(w world, a *syntax.Assign, export bool) world {
	contents := sh.contents
	var v variable
	if a.Append || a.Index != nil {
		v, _ = sh.assigned(w.vars, a.Name.Value)
		sh.spend(len(v.values) / namesPerStep)
		v.values, v.unset = slices.Clone(v.values), false
	}
	switch {
	case a.Index != nil:
		v.put(sh.subscript(&w, a.Index), sh.text(&w, a.Value))
	case a.Array == nil:
		v.values = []string{textOf([]piece{{text: v.first()}, {text: sh.text(&w, a.Value)}})}
	default:
		for _, element := range a.Array.Elems {
			if element.Index != nil && sh.spend(len(v.values)/namesPerStep) {
				v.put(sh.subscript(&w, element.Index), sh.text(&w, element.Value))
			} else if element.Value != nil {
				for _, f := range sh.fields(&w, []*syntax.Word{element.Value}) {
					v.values = append(v.values, f.text)
				}
			}
		}
	}
	v.exported, v.content = export, v.content || sh.contents != contents
	return sh.assign(w, a.Name.Value, v)
}

func (v *variable) put(key, value string) {
	v.keys = v.indices()
	if i := slices.Index(v.keys, key); i >= 0 && word.Known(key) {
		v.values[i] = value
	} else {
		v.keys, v.values = append(v.keys, key), append(v.values, value)
	}
}

// subscript returns the text between an array's brackets.
func (sh *Shell) subscript(w *world, index syntax.ArithmExpr) string {
	if plain, ok := index.(*syntax.Word); ok {
		return sh.text(w, plain)
	}
	sh.arithmetic(w, index)
	return word.Unknown
}

// declare follows export, local, declare and their like.
func (sh *Shell) declare(w world, c *syntax.DeclClause) world {
	export, local := c.Variant.Value == "export", sh.call != nil && c.Variant.Value != "export" && c.Variant.Value != "readonly"
	prints := false
	for _, a := range c.Args {
		if a.Name == nil { // An option, or an assignment that is known only once it is expanded.
			for _, f := range sh.fields(&w, []*syntax.Word{a.Value}) {
				if name, value, ok := strings.Cut(f.text, "="); ok && syntax.ValidName(name) {
					w = sh.assign(w, name, variable{values: []string{value}, exported: export, content: f.content})
				} else if strings.HasPrefix(f.text, "-") {
					export, local = export || strings.Contains(f.text, "x"), local && !strings.Contains(f.text, "g")
					prints = prints || strings.Contains(f.text, "p")
				}
			}
			continue
		}
		if local && !slices.Contains(sh.call.locals, a.Name.Value) {
			sh.call.locals = append(sh.call.locals, a.Name.Value)
		}
		switch v := sh.lookup(w, a.Name.Value); {
		case !a.Naked:
			w = sh.assignment(w, a, export)
		case prints:
			cause := sh.cause(w, c.Pos(), c.End())
			w = sh.print(w, &cause, word.Text(word.Blur(v.values...)))
		case local:
			w = sh.assign(w, a.Name.Value, variable{unset: true})
		case export && !v.unset:
			v.exported = true
			w = sh.assign(w, a.Name.Value, v)
		}
	}
	if len(c.Args) == 0 || len(c.Args) == 1 && prints {
		cause := sh.cause(w, c.Pos(), c.End())
		w = sh.print(w, &cause, word.Text(word.Environment))
	}
	return w
}
