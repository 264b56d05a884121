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
	if w.vars.has(aliases) {
		ws = ws.add(sh.alias(w, c, p)...) // Whether a shell expands them depends on how it was started.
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
	l := sh.ledger
	before, risks := l.Rescue, l.Risks
	w = sh.print(w, &p.Cause, sh.runner(p)).with(likely)
	w.rescue, w.risky = l.Rescue, l.Risks > risks
	if !w.risky || w.rescue == before {
		return worlds{w}
	}
	failure := w.with(unlucky)
	failure.rescue = before
	return worlds{w.with(succeeded), failure}
}

// alias follows a command whose first word the call has made an alias.
func (sh *Shell) alias(w world, c *syntax.CallExpr, p *Process) worlds {
	defined := w.vars.list(aliases)
	sh.spend(len(defined) / namesPerStep)
	for _, definition := range slices.Backward(defined) {
		if text, ok := strings.CutPrefix(definition, c.Args[0].Lit()+"="); ok {
			w.vars = w.vars.setList(aliases, slices.DeleteFunc(slices.Clone(defined), func(other string) bool {
				return strings.HasPrefix(other, p.Argv[0]+"=")
			})...)
			for _, arg := range p.Argv[1:] {
				text += " '" + strings.ReplaceAll(arg, "'", `'\''`) + "'" // Any other quoting would escape its marks.
			}
			return sh.evaluate(w, text, false).each(func(w world) world {
				w.vars = w.vars.setList(aliases, defined...)
				return w
			})
		}
	}
	return nil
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
