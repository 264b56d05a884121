package inline

import "strings"

// javaScript holds JavaScript's syntax. Its library is in javascriptlib.go.
type javaScript struct{}

func (j javaScript) scan(l *lexer) {
	switch c := l.src[l.pos]; {
	case l.at("//"), l.pos == 0 && l.at("#!"):
		l.skipTo("\n")
	case l.at("/*"):
		l.skip(2)
		l.skipTo("*/")
		l.skip(2)
	case c == '"' || c == '\'' || c == '`':
		j.scanString(l)
	case c == '/' && j.expectsOperand(l):
		j.scanRegexp(l)
	default:
		l.common()
	}
}

func (javaScript) expectsOperand(l *lexer) bool {
	if len(l.tokens) == 0 {
		return true
	}
	last := l.tokens[len(l.tokens)-1]
	if last.kind == punctToken {
		return !names(" ) ] ++ -- " + templateClose + " ").has(last.text)
	}
	return last.kind == nameToken && names(" return typeof case of in else await ").has(last.text)
}

func (javaScript) scanRegexp(l *lexer) {
	start, inClass := l.pos, false
	for l.pos++; l.pos < len(l.src) && !l.at("\n") && (inClass || !l.at("/")); l.skip(1) {
		switch l.src[l.pos] {
		case '\\':
			l.pos++
		case '[', ']':
			inClass = l.at("[")
		}
	}
	for l.skip(1); l.pos < len(l.src) && isWordByte(l.src[l.pos]); {
		l.pos++
	}
	l.emit(dataToken, "/", start)
}

func (javaScript) scanString(l *lexer) {
	start, quote := l.pos, l.src[l.pos:l.pos+1]
	template := quote == "`"
	if l.pos++; template {
		// A tagged template is a call.
		if n := len(l.tokens) - 1; n >= 0 && l.tokens[n].kind == nameToken && l.tokens[n].end == start {
			l.emit(punctToken, "(", start)
			defer func() { l.emit(punctToken, ")", l.pos) }()
		}
		l.emit(punctToken, templateOpen, start)
	}
	var text strings.Builder
	for l.pos < len(l.src) && !l.at(quote) && (template || !l.at("\n")) {
		switch {
		case l.at(`\`):
			l.escape(&text)
		case template && l.at("${"):
			l.emit(stringToken, text.String(), start)
			text.Reset()
			l.skip(2)
			l.interpolation("}")
			l.skip(1)
		default:
			text.WriteByte(l.src[l.pos])
			l.pos++
		}
	}
	l.skip(1)
	if l.emit(stringToken, text.String(), start); template {
		l.emit(punctToken, templateClose, l.pos)
	}
}

func (javaScript) infix(word string) bool { return word == "in" || word == "instanceof" }

func (j javaScript) keyword(e *evaluator, word string) (value, bool) {
	switch word {
	case "import":
		if e.peek(0).is("(") || e.peek(0).is(".") {
			return named("require"), true
		}
		j.imports(e)
	case "const", "let", "var":
		j.declare(e)
	case "function":
		if e.accept("*"); e.peek(0).kind == nameToken {
			e.forget([]token{e.next()})
		}
		e.parameters()
	case "await", "new":
		return e.chain(), true
	case "typeof":
		e.chain()
	case "return", "yield":
		e.handOver(e.expression())
	case "true", "false":
		return value{kind: constant, text: word}, true
	default:
		return value{}, false
	}
	return value{}, true
}

// A binding gives a member of a module or object a local name.
type binding struct{ member, local string }

// bindings reads a flat pattern such as {a, b: c, d as e}, after its brace.
func (javaScript) bindings(e *evaluator) (all []binding) {
	for e.peek(0).kind == nameToken {
		b := binding{e.peek(0).text, e.next().text}
		if (e.accept(":") || e.accept("as")) && e.peek(0).kind == nameToken {
			b.local = e.next().text
		}
		all = append(all, b)
		e.accept(",")
	}
	if !e.accept("}") {
		e.group(false)
		return append(all, binding{})
	}
	return all
}

func (javaScript) bind(e *evaluator, all []binding, from value) {
	for _, b := range all {
		switch {
		case b.local == "": // the rest of a pattern that is not flat
			e.handOver(from)
		case b.member == "":
			e.vars[b.local] = from
		default:
			e.vars[b.local] = e.member(from, b.member)
		}
	}
}

func (j javaScript) declare(e *evaluator) {
	switch {
	case e.accept("{"):
		all := j.bindings(e)
		var from value
		if e.accept("=") {
			from = e.expression()
		}
		j.bind(e, all, from)
	case e.accept("["):
		start := e.pos
		e.group(false)
		e.forget(e.tokens[start:e.pos])
	case e.peek(1).is("of"):
		name := e.next().text
		e.pos++
		e.vars[name] = element(e.expression())
	case e.peek(1).is("="):
		e.expression()
	default:
		e.forget([]token{e.next()})
	}
}

func (j javaScript) imports(e *evaluator) {
	var all []binding
	for t := e.next(); t.kind != endToken && !t.is(";"); t = e.next() {
		switch {
		case t.kind == stringToken:
			j.bind(e, all, j.require(call{e: e, words: e.src[t.start:t.end]}, t.text))
			return
		case t.is("{"):
			all = append(all, j.bindings(e)...)
		case t.kind == nameToken && !t.is("as") && !t.is("from"):
			all = append(all, binding{local: t.text})
		}
	}
}
