package inline

// An evaluator walks the tokens of a script. It knows no statements and no
// precedence, only expressions, assignments and brackets.
type evaluator struct {
	lang   language
	src    string
	tokens []token
	pos    int
	depth  int

	vars   map[string]value
	argv   value
	dir    value // the working directory
	budget int   // how many more bytes of source may be read
	script Script

	setsEnv bool // it changes the environment of the programs that it starts
}

// run evaluates src, which is the script or a literal that it hands to eval.
func (e *evaluator) run(src string) {
	if e.budget -= len(src); e.budget < 0 {
		e.script.Opaque = true
		return
	}
	l := &lexer{lang: e.lang, src: src}
	l.code("")
	e.script.Opaque = e.script.Opaque || l.tooDeep
	outerSrc, outerTokens, outerPos := e.src, e.tokens, e.pos
	e.src, e.tokens, e.pos = src, l.tokens, 0
	for e.pos < len(e.tokens) {
		if statements := e.group(false); len(statements) > 0 {
			e.script.Result = statements[len(statements)-1].env
		}
	}
	e.src, e.tokens, e.pos = outerSrc, outerTokens, outerPos
}

func (e *evaluator) peek(ahead int) token {
	if i := e.pos + ahead; 0 <= i && i < len(e.tokens) {
		return e.tokens[i]
	}
	return token{}
}

func (e *evaluator) next() token {
	t := e.peek(0)
	e.pos = min(e.pos+1, len(e.tokens))
	return t
}

func (e *evaluator) accept(text string) bool {
	if !e.peek(0).is(text) {
		return false
	}
	e.pos++
	return true
}

func (e *evaluator) atCloser() bool {
	t := e.peek(0)
	return t.kind == endToken || t.is(")") || t.is("]") || t.is("}") || t.is(templateClose)
}

func (e *evaluator) atSeparator() bool { return e.peek(0).is(",") || e.peek(0).is(";") }

// group evaluates the elements up to and with the next closing bracket. In the
// arguments of a call, "name=" is a key; elsewhere it is an assignment.
func (e *evaluator) group(arguments bool) []value {
	var items []value
	for !e.atCloser() {
		if e.accept(",") || e.accept(";") {
			continue
		}
		var key string
		first := e.peek(0)
		if first.kind == nameToken && arguments && e.peek(1).is("=") || first.kind != punctToken && e.peek(1).is(":") && !first.is("lambda") {
			key = first.text
			e.pos += 2
		}
		item := e.expression()
		for !e.atCloser() && !e.atSeparator() {
			e.expression()
			item = value{}
		}
		item.key = key
		if len(items) < maxItems {
			items = append(items, item)
		}
	}
	e.next()
	return items
}

// handOver notes that values go where they are no longer followed.
func (e *evaluator) handOver(values ...value) {
	for _, v := range values {
		if v.kind == database || v.kind == document || v.kind == reference && !e.lang.harmless(v.text) {
			e.script.Opaque = true
		}
	}
}

// assign reads the value after "name =".
func (e *evaluator) assign(name string) value {
	targets := e.pos - 2
	if _, unpacks := e.lang.(python); unpacks {
		for targets >= 2 && e.tokens[targets-1].is(",") && e.tokens[targets-2].kind == nameToken {
			targets -= 2
		}
	}
	several := e.tokens[targets : e.pos-1]
	v := e.expression()
	if len(several) > 1 { // a, b = ...
		e.handOver(v)
		e.forget(several)
		return value{}
	}
	_, replaces := e.vars[name]
	v.unsure = v.unsure || replaces
	e.vars[name] = v
	return v
}

// change notes that the value of the expression that starts with first is changed in place.
func (e *evaluator) change(first token, v value) {
	e.setsEnv = e.setsEnv || v.kind == environ || v.env != ""
	if holder, ok := e.vars[first.text]; ok && (holder.kind == list || holder.kind == record) {
		holder.unsure = true
		e.vars[first.text] = holder
	}
}

// mutators are the methods that change a list or a table in place.
const mutators names = " append extend insert pop remove reverse update setdefault push unshift shift splice set "

// forget makes the names among tokens unknown, as parameters and loop variables are.
func (e *evaluator) forget(tokens []token) {
	for i, t := range tokens {
		if t.kind == nameToken && (i == 0 || !tokens[i-1].is("=") && !tokens[i-1].is(".") && !tokens[i-1].is(":")) {
			e.vars[t.text] = value{}
		}
	}
}

// parameters reads the parameter list of a function, if one is next.
func (e *evaluator) parameters() {
	if e.accept("(") {
		start := e.pos
		e.nested(func() { e.handOver(e.group(true)...) })
		e.forget(e.tokens[start:e.pos])
	}
}

func (e *evaluator) nested(evaluate func()) {
	if e.depth++; e.depth > maxDepth {
		e.script.Opaque, e.pos = true, len(e.tokens)
	} else {
		evaluate()
	}
	e.depth--
}
