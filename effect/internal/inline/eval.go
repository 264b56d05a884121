package inline

import (
	"strconv"
	"strings"
)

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
		e.group(false)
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
		if v.kind == reference && !e.lang.harmless(v.text) {
			e.script.Opaque = true
		}
	}
}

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

func (e *evaluator) expression() (v value) {
	e.nested(func() { v = e.operation() })
	return v
}

func (e *evaluator) operation() value {
	if name, op := e.peek(0), e.peek(1); name.kind == nameToken && op.kind == punctToken {
		switch op.text {
		case "=", ":=", "+=", "/=":
			e.pos += 2
			v := e.expression()
			if op.text == "+=" || op.text == "/=" {
				v = value{} // it may be in a loop
			}
			e.vars[name.text] = v
			return v
		case "=>":
			e.vars[name.text] = value{}
		}
	}
	left := e.chain()
	for {
		op := e.peek(0)
		if e.atCloser() || e.atSeparator() || op.is("{") || op.is(":") || op.kind != punctToken && (op.kind != nameToken || !e.lang.infix(op.text)) {
			return left
		}
		e.pos++
		if op.is("=>") {
			e.handOver(e.expression())
			return value{}
		}
		right := e.chain()
		e.handOver(left, right)
		left = binary(left, op.text, right)
	}
}

func binary(left value, op string, right value) value {
	switch op {
	case "+":
		return concat(left, right)
	case "/":
		if left.kind == text || left.kind == temporary {
			return join(left, right)
		}
	case "or", "||", "??":
		return value{env: left.env}
	case "%":
		return value{env: right.env}
	}
	return value{}
}

// chain evaluates an operand with the members, calls and subscripts after it.
func (e *evaluator) chain() value {
	start := e.peek(0).start
	v := e.operand()
	for {
		switch {
		case e.accept(".") || e.accept("?."):
			if e.peek(0).kind != nameToken {
				continue
			}
			name := e.next().text
			if v.kind != reference && e.accept("(") {
				v = e.lang.method(v, name, e.arguments(start))
			} else {
				v = e.member(v, name)
			}
			e.script.Opaque = e.script.Opaque || reflective.has(name)
		case e.accept("("):
			v = e.apply(v, e.arguments(start))
		case e.accept("["):
			v = e.subscript(v, e.group(false))
		default:
			return v
		}
	}
}

// reflective are the members that lead from any value to the whole runtime.
const reflective names = " __subclasses__ __globals__ __builtins__ __loader__ __getattribute__ __self__ __proto__ mainModule "

func (e *evaluator) operand() value {
	if e.atCloser() || e.atSeparator() {
		return value{}
	}
	switch t := e.next(); {
	case t.kind == stringToken:
		v := literal(t.text)
		for _, ok := e.lang.(python); ok && e.peek(0).kind == stringToken; {
			v = concat(v, literal(e.next().text))
		}
		return v
	case t.kind == dataToken:
		return value{kind: constant, text: t.text}
	case t.kind == nameToken:
		return e.name(t.text)
	case t.is(templateOpen):
		return e.template()
	case t.is("("), t.is("["), t.is("{"):
		return e.bracket(t.text)
	default: // a prefix operator
		e.nested(func() { e.handOver(e.chain()) })
		return value{}
	}
}

func (e *evaluator) name(word string) value {
	var v value
	var ok bool
	if e.nested(func() { v, ok = e.lang.keyword(e, word) }); ok {
		return v
	}
	if v, ok := e.vars[word]; ok {
		return v
	}
	return e.lang.global(word)
}

func (e *evaluator) template() value {
	v := literal("")
	for !e.atCloser() {
		if e.accept("(") {
			v = concat(v, e.bracket("("))
		} else {
			v = concat(v, literal(e.next().text))
		}
	}
	e.next()
	return v
}

func (e *evaluator) bracket(open string) value {
	start := e.pos
	items := e.group(false)
	if e.peek(0).is("=>") {
		e.forget(e.tokens[start:e.pos])
		return value{}
	}
	if open == "(" && len(items) == 1 {
		return items[0]
	}
	e.handOver(items...)
	switch {
	case len(items) == maxItems:
		return value{}
	case open == "{":
		return value{kind: record, items: items}
	}
	return value{kind: list, items: items}
}

func (e *evaluator) member(v value, name string) value {
	switch {
	case v.kind == reference && len(v.text) < maxText:
		return e.lang.member(e, v.text+"."+name)
	case v.kind == environ:
		return variable(name)
	case name == "parent":
		return parent(v)
	}
	field, _ := v.field(name)
	return field
}

func (e *evaluator) subscript(v value, index []value) value {
	if len(index) == 1 && index[0].key == "" {
		if name := index[0].literal(); name != "" && !strings.Contains(name, ".") {
			return e.member(v, name)
		}
		if i, err := strconv.Atoi(index[0].text); err == nil && v.kind == list && 0 <= i && i < len(v.items) {
			return v.items[i]
		}
	}
	e.handOver(v)
	return value{}
}

func (e *evaluator) arguments(start int) call {
	args := e.group(true)
	e.handOver(args...)
	return call{e: e, args: args, words: e.src[start:max(start, e.peek(-1).end)]}
}

func (e *evaluator) apply(function value, c call) value {
	if function.kind != reference {
		return value{}
	}
	v, known := e.lang.call(function.text, c)
	if !known {
		e.handOver(function)
	}
	return v
}
