package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// list follows statements one after another.
func (sh *Shell) list(w world, statements []*syntax.Stmt) worlds {
	ws := worlds{w.with(succeeded)}
	for _, s := range statements {
		ws = ws.expected().each(func(w world) world {
			if w.jump == running {
				return w.with(succeeded)
			}
			return w
		}).then(func(w world) worlds { return sh.statement(w, s) })
	}
	return ws
}

// nested follows a list one level further in.
func (sh *Shell) nested(w world, statements []*syntax.Stmt) worlds {
	defer sh.leave(sh.frame)
	if !sh.enter() {
		return nil
	}
	return sh.list(w, statements)
}

// condition follows a list whose status is asked for.
func (sh *Shell) condition(w world, statements []*syntax.Stmt) (yes, no, jumping worlds) {
	defer func(tested bool) { sh.tested = tested }(sh.tested)
	sh.tested = true
	return sh.nested(w, statements).split()
}

func (sh *Shell) statement(w world, s *syntax.Stmt) worlds {
	if !sh.spend(1) {
		return nil
	}
	sh.ledger.Assume(w.rescue)
	if s.Background {
		return sh.rejoin(w, sh.redirected(w, s)).each(func(w world) world { return w.with(succeeded) })
	}
	ws := sh.redirected(w, s)
	_, isSimple := s.Cmd.(*syntax.CallExpr)
	for i, w := range ws {
		switch {
		case w.jump != running:
		case s.Negated && w.status != either && w.status != likely:
			ws[i] = w.with(statusOf(w.status != succeeded))
		case s.Negated:
			ws[i].status = either
		case (w.status == failed || w.status == unlucky) && isSimple && !sh.tested && w.vars.has(exitOnError):
			ws[i].jump, ws[i].status = exiting, failed
		}
	}
	return ws
}

func (sh *Shell) command(w world, command syntax.Command) worlds {
	switch c := command.(type) {
	case *syntax.CallExpr:
		return sh.simple(w, c)
	case *syntax.BinaryCmd:
		if isPipe(c) {
			return sh.pipeline(w, c)
		}
		return sh.andOr(w, c)
	case *syntax.Block:
		return sh.nested(w, c.Stmts)
	case *syntax.Subshell:
		return sh.rejoin(w, sh.subshell(w, c.Stmts))
	case *syntax.IfClause:
		return sh.ifClause(w, c)
	case *syntax.CaseClause:
		return sh.caseClause(w, c)
	case *syntax.ForClause:
		return sh.forClause(w, c)
	case *syntax.WhileClause:
		return sh.whileClause(w, c)
	case *syntax.DeclClause:
		return worlds{sh.declare(w, c).with(succeeded)}
	case *syntax.TestClause:
		status := sh.testClause(&w, c.X)
		return worlds{w.with(status)}
	case *syntax.FuncDecl:
		if c.Name == nil { // Zsh runs a function without a name at once.
			return sh.nested(w, []*syntax.Stmt{c.Body})
		}
		w.vars = w.vars.set(c.Name.Value+functionSuffix, variable{body: c.Body, source: sh.source})
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return sh.nested(w, []*syntax.Stmt{c.Stmt})
		}
	case *syntax.CoprocClause:
		return sh.rejoin(w, sh.subshell(w, []*syntax.Stmt{c.Stmt}))
	case *syntax.ArithmCmd, *syntax.LetClause:
		sh.arithmetic(&w, c)
		return worlds{w.with(either)}
	}
	return worlds{w.with(succeeded)}
}

// subshell follows a list in a copy of the shell, to its exit.
func (sh *Shell) subshell(w world, statements []*syntax.Stmt) worlds {
	if w.vars.has(traps) {
		w.vars = w.vars.setList(traps)
	}
	return sh.exit(sh.nested(w, statements))
}

// rejoin returns w after a subshell that ended in the worlds: only its status and output are left.
func (sh *Shell) rejoin(w world, ended worlds) worlds {
	w.status = ended.status()
	ended = ended.expected()
	w.rescue = ended.rescue(w.rescue)
	if len(ended) > 0 && w.out != nil {
		w.out = ended[0].out
		for _, other := range ended[1:] {
			other.vars, other.dir, other.rescue = w.vars, w.dir, w.rescue
			w = merge(w, other)
		}
	}
	return worlds{w}
}

// exit follows the traps that a shell runs as it ends.
func (sh *Shell) exit(ws worlds) worlds {
	if !slices.ContainsFunc(ws, func(w world) bool { return w.vars.has(traps) }) {
		return ws
	}
	var ended worlds
	for _, w := range ws.expected() {
		actions := w.vars.list(traps)
		w.jump, w.vars = running, w.vars.setList(traps)
		for _, action := range actions {
			sh.evaluate(w, action, false)
		}
		ended = ended.add(w)
	}
	return ended
}

func isPipe(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }

// links returns the operators of a chain such as "a && b || c" from left to
// right. The parser nests them to the left, as deep as the chain is long.
func links(c *syntax.BinaryCmd) []*syntax.BinaryCmd {
	chain := []*syntax.BinaryCmd{c}
	for {
		left, ok := c.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left) != isPipe(c) || c.X.Negated || len(c.X.Redirs) > 0 {
			slices.Reverse(chain)
			return chain
		}
		chain, c = append(chain, left), left
	}
}

func (sh *Shell) andOr(w world, c *syntax.BinaryCmd) worlds {
	chain, tested := links(c), sh.tested
	sh.tested = true
	ws := sh.statement(w, chain[0].X)
	for _, link := range chain {
		sh.tested = tested || link != c
		next, skip, jumping := ws.split()
		if link.Op == syntax.OrStmt {
			next, skip = skip, next
		}
		ws = next.each(func(w world) world { return w.with(succeeded) }).
			then(func(w world) worlds { return sh.statement(w, link.Y) }).add(skip...).add(jumping...)
	}
	return ws
}

func (sh *Shell) pipeline(w world, c *syntax.BinaryCmd) worlds {
	defer func(stdin *input) { sh.stdin = stdin }(sh.stdin)
	piping := w
	piping.out = new(output)
	for _, link := range links(c) {
		stage := link.X
		if left, ok := stage.Cmd.(*syntax.BinaryCmd); ok && isPipe(left) && !stage.Negated && len(stage.Redirs) == 0 {
			stage = left.Y
		}
		ended := sh.statement(piping, stage).expected()
		sh.stdin, piping.rescue = &input{stream: ended.printed()}, ended.rescue(piping.rescue)
	}
	w.rescue = piping.rescue
	return sh.rejoin(w, sh.statement(w, c.Y))
}

func (sh *Shell) ifClause(w world, c *syntax.IfClause) worlds {
	var after worlds
	pending := worlds{w}
	for ; c != nil; c = c.Else {
		var rest worlds
		for _, w := range pending {
			yes, no, jumping := sh.condition(w, c.Cond) // An else has no condition, which succeeds.
			after = after.add(jumping...).add(yes.then(func(w world) worlds { return sh.nested(w, c.Then) })...)
			rest = rest.add(no.each(func(w world) world { return w.with(succeeded) })...)
		}
		pending = rest
	}
	return after.add(pending...)
}

func (sh *Shell) caseClause(w world, c *syntax.CaseClause) worlds {
	subject := sh.text(&w, c.Word)
	var after, falling worlds
	for _, item := range c.Items {
		match := failed
		for _, p := range item.Patterns {
			match = or(match, matchStatus(sh.pattern(&w, p), subject))
		}
		if match != failed {
			falling = falling.add(w)
		}
		falling = falling.then(func(w world) worlds { return sh.nested(w, item.Stmts) })
		if item.Op != syntax.Fallthrough {
			after, falling = after.add(falling...), nil
		}
		if match == succeeded && item.Op == syntax.Break {
			return after
		}
	}
	return after.add(falling...).add(w.with(succeeded))
}

func matchStatus(pattern, subject string) status {
	if pattern != "*" && (!word.Known(pattern) || !word.Known(subject)) {
		return either
	}
	return statusOf(word.Match(pattern, subject))
}
