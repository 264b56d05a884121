package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// maxRecursion is how many calls of one function are followed inside each other.
const maxRecursion = 2

// A call is a function that is being followed.
type call struct {
	body   *syntax.Stmt
	locals []string
	outer  *call
}

// simple follows a simple command: assignments, and a function, builtin or program.
func (sh *Shell) simple(w world, c *syntax.CallExpr) worlds {
	defer func(swept *sweep) { sh.swept = swept }(sh.swept)
	fields := sh.fields(&w, c.Args)
	before := w.vars
	for _, a := range c.Assigns {
		w = sh.assignment(w, a, len(fields) > 0)
	}
	if len(fields) == 0 {
		if strings.Contains(sh.source.of(c), "$(") {
			return worlds{w.with(likely)}
		}
		return worlds{w.with(succeeded)}
	}
	p := sh.process(w, c, fields)
	var ws worlds
	if function, _ := w.vars.get(p.Argv[0] + functionSuffix); function.body != nil {
		ws = sh.function(w, function, p)
	} else {
		ws = sh.execute(w, p)
	}
	if len(c.Assigns) == 0 {
		return ws
	}
	return ws.each(func(after world) world {
		if after.vars == w.vars {
			after.vars = before
			return after
		}
		for _, a := range c.Assigns {
			after.vars = after.vars.restore(a.Name.Value, before)
		}
		return after
	})
}

// execute follows a builtin or a program.
func (sh *Shell) execute(w world, p *Process) worlds {
	if ws, ok := sh.builtin(w, p); ok {
		return ws
	}
	return worlds{sh.print(w, &p.Cause, sh.runner(p)).with(likely)}
}

func (sh *Shell) process(w world, c *syntax.CallExpr, fields []field) *Process {
	p := &Process{
		Cause: sh.cause(w, c.Pos(), c.End()), Argv: make([]string, len(fields)), Stdin: sh.stdin.rest(),
		sh: sh, vars: w.vars, captured: w.out != nil, swept: sh.swept,
	}
	for i, f := range fields {
		p.Argv[i] = f.text
		if f.content || !word.Known(f.text) {
			p.spelled = append(p.spelled, spelling{f.text, sh.source.of(f.from)})
		}
	}
	p.describe()
	return p
}

func (sh *Shell) function(w world, function variable, p *Process) worlds {
	active := 0
	for c := sh.call; c != nil; c = c.outer {
		if c.body == function.body {
			active++
		}
	}
	if active >= maxRecursion {
		p.Run()
		return worlds{w.with(likely)}
	}
	defer func(outer frame) { sh.frame = outer }(sh.frame)
	this := &call{body: function.body, locals: []string{positional}, outer: sh.call}
	sh.call, sh.source = this, function.source
	before := w.vars
	w.vars = w.vars.setList(positional, p.Argv[1:]...)
	entered := w.vars
	return sh.nested(w, []*syntax.Stmt{function.body}).each(func(w world) world {
		if w.jump == returning {
			w.jump = running
		}
		if w.vars == entered {
			w.vars = before
			return w
		}
		for _, name := range this.locals {
			w.vars = w.vars.restore(name, before)
		}
		return w
	})
}

// assignment follows name=value, name+=value or name=(values).
func (sh *Shell) assignment(w world, a *syntax.Assign, export bool) world {
	contents := sh.contents
	v := variable{exported: export}
	if a.Array == nil {
		v.values = []string{sh.text(&w, a.Value)}
	} else {
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				for _, f := range sh.fields(&w, []*syntax.Word{element.Value}) {
					v.values = append(v.values, f.text)
				}
			}
		}
	}
	v.content = sh.contents != contents
	if a.Append || a.Index != nil {
		old, _ := sh.assigned(w.vars, a.Name.Value)
		if a.Index != nil {
			sh.arithmetic(&w, a.Index)
		}
		if v.content = v.content || old.content; a.Array == nil && a.Index == nil {
			v.values[0] = textOf([]piece{{text: old.first()}, {text: v.values[0]}})
		} else if sh.spend(len(old.values) / namesPerStep) {
			v.values = slices.Concat(old.values, v.values)
		}
	}
	return sh.assign(w, a.Name.Value, v)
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
	return w
}
