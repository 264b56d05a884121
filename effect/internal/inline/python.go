package inline

import "strings"

// python holds Python's syntax. Its library is in pythonlib.go.
type python struct{}

func (p python) scan(l *lexer) {
	switch c := l.src[l.pos]; c {
	case '#':
		l.skipTo("\n")
	case '\\':
		if l.pos++; l.at("\r") {
			l.pos++
		}
		if l.at("\n") {
			l.pos++
		}
	case '\n':
		if l.pos++; l.brackets == 0 {
			l.emit(punctToken, ";", l.pos-1)
		}
	case '"', '\'':
		p.scanString(l)
	default:
		l.common()
	}
}

func (python) scanString(l *lexer) {
	start, prefix := l.pos, ""
	if n := len(l.tokens) - 1; n >= 0 && l.tokens[n].kind == nameToken && l.tokens[n].end == start {
		if word := strings.ToLower(l.tokens[n].text); names(" r b u f t rb br rf fr ").has(word) {
			start, prefix, l.tokens = l.tokens[n].start, word, l.tokens[:n]
		}
	}
	quote := l.src[l.pos : l.pos+1]
	if triple := strings.Repeat(quote, 3); l.at(triple) {
		quote = triple
	}
	raw, formatted := strings.Contains(prefix, "r"), strings.ContainsAny(prefix, "ft")
	if l.skip(len(quote)); formatted {
		l.emit(punctToken, templateOpen, start)
	}
	var text strings.Builder
	for l.pos < len(l.src) && !l.at(quote) && (len(quote) == 3 || !l.at("\n")) {
		switch from := l.pos; {
		case l.at(`\`) && !raw:
			l.escape(&text)
		case l.at(`\`):
			l.skip(2)
			text.WriteString(l.src[from:l.pos])
		case formatted && (l.at("{{") || l.at("}}")):
			text.WriteByte(l.src[from])
			l.skip(2)
		case formatted && l.at("{"):
			l.emit(stringToken, text.String(), start)
			text.Reset()
			l.pos++
			l.interpolation("}:") // a format after the colon passes for text
			l.skip(1)
		default:
			text.WriteByte(l.src[from])
			l.pos++
		}
	}
	if l.at(quote) {
		l.skip(len(quote))
	}
	if l.emit(stringToken, text.String(), start); formatted {
		l.emit(punctToken, templateClose, l.pos)
	}
}

func (python) infix(word string) bool { return names(" if else and or in not is ").has(word) }

func (p python) keyword(e *evaluator, word string) (value, bool) {
	switch word {
	case "import":
		p.imports(e, "")
	case "from":
		start := e.pos
		if module := p.dotted(e); e.accept("import") {
			p.load(e, module)
			p.imports(e, module)
		} else {
			e.pos = start // raise ... from
		}
	case "for", "lambda":
		start := e.pos
		for t := e.peek(0); t.kind == nameToken && !t.is("in") || t.is(",") || t.is("*"); t = e.peek(0) {
			e.pos++
		}
		e.forget(e.tokens[start:e.pos])
		if e.pos == start+1 && e.accept("in") {
			e.vars[e.tokens[start].text] = element(e.expression())
		}
	case "def", "class":
		e.next() // A method named open does not hide the function.
		e.parameters()
	case "with":
		for more := true; more; more = e.accept(",") {
			if v := e.expression(); e.accept("as") {
				e.vars[e.next().text] = v
			}
		}
	case "as":
		e.forget([]token{e.next()})
	case "await":
		return e.chain(), true
	case "return", "yield":
		e.handOver(e.expression())
	case "True", "False":
		return value{kind: constant, text: word}, true
	default:
		return value{}, false
	}
	return value{}, true
}

func (python) dotted(e *evaluator) string {
	var name strings.Builder
	for t := e.peek(0); t.is(".") || t.kind == nameToken && !t.is("import"); t = e.peek(0) {
		if name.WriteString(e.next().text); t.kind == nameToken && !e.peek(0).is(".") {
			break
		}
	}
	return name.String()
}

// imports binds the names after "import": modules, or members of from.
func (p python) imports(e *evaluator, from string) {
	bracketed := e.accept("(")
	if e.accept("*") {
		e.handOver(named(from))
		return
	}
	for more := true; more && e.peek(0).kind == nameToken; more = e.accept(",") {
		name := p.dotted(e)
		alias, _, _ := strings.Cut(name, ".")
		target := alias
		if e.accept("as") {
			alias, target = e.next().text, name
		}
		if from == "" {
			p.load(e, name)
			e.vars[alias] = named(target)
		} else {
			e.vars[alias] = e.member(named(from), name)
		}
	}
	if bracketed {
		e.accept(")")
	}
}
