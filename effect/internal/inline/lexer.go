package inline

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	stringToken // text is decoded
	dataToken   // a number or a regular expression
	punctToken
)

// A string with interpolations is its pieces between these two, each
// expression in parentheses.
const (
	templateOpen  = "`("
	templateClose = ")`"
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

func (t token) is(text string) bool {
	return t.text == text && (t.kind == punctToken || t.kind == nameToken)
}

type lexer struct {
	lang     language
	src      string
	pos      int
	tokens   []token
	brackets int
	depth    int
	tooDeep  bool
}

// code scans to the end, or to a byte of stops that is outside all brackets.
func (l *lexer) code(stops string) {
	if l.depth++; l.depth > maxDepth {
		l.tooDeep, l.pos = true, len(l.src)
	}
	for outer := l.brackets; l.pos < len(l.src); {
		if l.brackets <= outer && strings.IndexByte(stops, l.src[l.pos]) >= 0 {
			break
		}
		l.lang.scan(l)
	}
	l.depth--
}

// interpolation scans the expression that starts at l.pos inside a string.
func (l *lexer) interpolation(stops string) {
	l.emit(punctToken, "(", l.pos)
	l.brackets++
	l.code(stops)
	l.brackets--
	l.emit(punctToken, ")", l.pos)
}

func (l *lexer) emit(kind tokenKind, text string, start int) {
	l.tokens = append(l.tokens, token{kind, text, start, l.pos})
}

func (l *lexer) at(prefix string) bool { return strings.HasPrefix(l.src[l.pos:], prefix) }

func (l *lexer) skip(n int) { l.pos = min(l.pos+n, len(l.src)) }

// skipTo moves to the next mark, or to the end.
func (l *lexer) skipTo(mark string) {
	before, _, _ := strings.Cut(l.src[l.pos:], mark)
	l.pos += len(before)
}

// common scans what both languages write alike: space, words and punctuation.
func (l *lexer) common() {
	start, c := l.pos, l.src[l.pos]
	switch {
	case c <= ' ' || c == '\\':
		l.pos++
	case isWordByte(c):
		for l.pos < len(l.src) && isWordByte(l.src[l.pos]) {
			l.pos++
		}
		kind := nameToken
		if '0' <= c && c <= '9' {
			kind = dataToken
		}
		l.emit(kind, l.src[start:l.pos], start)
	default:
		l.pos += punctLen(l.src[start:])
		l.emit(punctToken, l.src[start:l.pos], start)
		switch c {
		case '(', '[', '{':
			l.brackets++
		case ')', ']', '}':
			l.brackets = max(l.brackets-1, 0)
		}
	}
}

func punctLen(s string) int {
	for _, op := range [...]string{"===", "!==", "...", "=>", "?.", "??", "||", "&&", "++", "--", "**"} {
		if strings.HasPrefix(s, op) {
			return len(op)
		}
	}
	if len(s) > 1 && s[1] == '=' && strings.IndexByte("=!<>+-*/%|&^:", s[0]) >= 0 {
		return 2
	}
	return 1
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// escape decodes the backslash sequence at l.pos into text.
func (l *lexer) escape(text *strings.Builder) {
	rest := l.src[l.pos:]
	if r, _, tail, err := strconv.UnquoteChar(rest, 0); err == nil {
		text.WriteRune(r)
		l.pos += len(rest) - len(tail)
		return
	}
	l.pos++
	switch {
	case l.at("\n"):
		l.pos++
	case l.at(`"`), l.at("'"), l.at("`"), l.at("$"), l.at("/"):
		text.WriteByte(l.src[l.pos])
		l.pos++
	default:
		text.WriteByte('\\')
	}
}
