package inline

import (
	"strconv"
	"strings"
)

func (e *evaluator) expression() (v value) {
	e.nested(func() { v = e.operation() })
	return v
}

func (e *evaluator) operation() value {
	if name, op := e.peek(0), e.peek(1); name.kind == nameToken && op.kind == punctToken {
		switch op.text {
		case "=", ":=":
			e.pos += 2
			return e.assign(name.text)
		case "+=", "/=":
			e.pos += 2
			e.expression()
			e.vars[name.text] = value{} // it may be in a loop
			return value{}
		case "=>":
			e.vars[name.text] = value{}
		}
	}
	first := e.peek(0)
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
		if op.is("=") || op.is("+=") { // to an element or a member
			e.change(first, left)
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
		if left.kind == text || left.kind == choice || left.kind == temporary {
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
	first := e.peek(0)
	v := e.operand()
	for {
		switch {
		case e.accept(".") || e.accept("?."):
			if e.peek(0).kind != nameToken {
				continue
			}
			name := e.next().text
			if v.kind != reference && e.accept("(") {
				if mutators.has(name) {
					e.change(first, v)
				}
				v = e.arguments(first.start).method(v, name)
			} else {
				v = e.member(v, name)
			}
			e.script.Opaque = e.script.Opaque || reflective.has(name)
			e.script.Decodes = e.script.Decodes || decoders.has(name)
		case e.accept("("):
			v = e.apply(v, e.arguments(first.start))
		case e.accept("["):
			v = e.subscript(v, e.group(false))
		default:
			return v
		}
	}
}

// decoders are the names through which decoded text arrives.
const decoders names = " base64 b64decode binascii fromhex codecs decompress marshal atob Buffer zlib "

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
	case t.is(":"): // as in "if a: b = c"
		e.handOver(e.expression())
		return value{}
	default: // a prefix operator
		e.nested(func() { e.handOver(e.chain()) })
		return value{}
	}
}

func (e *evaluator) name(word string) value {
	e.script.Decodes = e.script.Decodes || decoders.has(word)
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
	case v.kind == settings && name == "parsed":
		return v
	case v.kind == environ, v.kind == settings:
		return variable(name)
	case name == "parent":
		return parent(v)
	case name == "stdin": // of a child, which may run what it is sent
		e.script.Opaque = true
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
	c := call{e: e, args: args, words: e.src[start:max(start, e.peek(-1).end)]}
	for _, arg := range args {
		if arg.kind == settings {
			c.file(Read, literal(arg.text))
		}
	}
	return c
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
