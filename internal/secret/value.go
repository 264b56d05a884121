package secret

import "strings"

// value returns the value that starts at i and belongs to name, without its quotes.
func (sc *scanner) value(name span, i int) (value span, quoted bool) {
	i = min(i, len(sc.s))
	opener, c := sc.at(name.start-1), sc.at(i)
	switch {
	case sc.at(i-1) == argBreak, opener == argBreak && !isBlank(sc.at(i-1)):
		return span{i, sc.closing(i, argBreak)}, false
	case c == '\\' && isQuote(sc.at(i+1)): // quoted within quotes
		end := sc.closing(i+2, sc.at(i+1)|escaped)
		return span{i + 2, end}, true
	case c == '$' && sc.at(i+1) == '\'':
		return span{i + 2, sc.closing(i+2, '\'')}, true
	case isQuote(c) && sc.closes(name, i):
		return span{i, i}, false
	case isQuote(c):
		return span{i + 1, sc.lastQuote(i)}, true
	case c == '`' && sc.at(i-1) != '=': // a string in JavaScript; after NAME= it is a command
		return span{i + 1, sc.closing(i+1, c)}, true
	case isQuote(opener) && sc.at(i-1) == '=' && only(sc.text(name), isConstant) && sc.text(sc.previous[0]) != "-c":
		return span{i, sc.closing(i, opener)}, false // as in -e "NAME=two words"
	}
	end := i
	for ; end < len(sc.s); end++ {
		switch c, next := sc.s[end], sc.at(end+1); {
		case c == '\\' && next >= ' ' && !isQuote(next) && !isLetter(next):
			end++
		case isQuote(c) && c != opener && isAlnum(next):
			if end = sc.lastQuote(end); sc.at(end) == argBreak || end == len(sc.s) {
				return span{i, end}, false
			}
		case c <= ' ' || strings.IndexByte("\"'`;&|()<>\\", c) >= 0:
			return span{i, end}, false
		}
	}
	return span{i, end}, false
}

// lastQuote returns the closing quote of the string that opens at i, or of the
// last that is joined to it: a shell writes a quote within quotes so.
func (sc *scanner) lastQuote(i int) int {
	for {
		end := sc.closing(i+1, sc.s[i])
		if i = end + 1; sc.at(i) == '\\' && isQuote(sc.at(i+1)) {
			i += 2
		}
		if !isQuote(sc.at(end)) || !isQuote(sc.at(i)) || sc.at(i+1) <= ' ' {
			return end
		}
	}
}

// closes reports whether the quote at i ends a string, as in grep "TOKEN=" file,
// rather than starting a value.
func (sc *scanner) closes(name span, i int) bool {
	next := sc.at(i + 1)
	return next <= ' ' || strings.IndexByte(");|", next) >= 0 && sc.at(name.start-1) == sc.s[i]
}

// escaped marks a quote that is itself written behind a backslash.
const escaped = 0x80

// closing returns the end of the text that starts at i within quote. If that
// is no quote, the text ends with its line.
func (sc *scanner) closing(i int, quote byte) int {
	inQuotes := isQuote(quote &^ escaped)
	for ; i < len(sc.s); i++ {
		switch c := sc.s[i]; {
		case c == argBreak:
			return i
		case quote == argBreak:
		case c == '\\' && sc.at(i+1)|escaped == quote:
			return i
		case c == '\\' && sc.at(i+1) != argBreak:
			i++
		case inQuotes && c == quote, !inQuotes && (c == '\n' || c == '`' || isQuote(c) && sc.at(i-1) != '=' && sc.at(i+1) <= ' '):
			return i
		}
	}
	return len(sc.s)
}

// take marks value as a credential, unless it only stands for one.
func (sc *scanner) take(value span) int {
	if isPlaceholder(sc.text(value)) {
		sc.refer(sc.text(value))
		return sc.passOver(value)
	}
	sc.add(value.start, value.end)
	return value.end
}

// passOver leaves a value that is no credential to be scanned for those within
// it, at a price that keeps the whole scan linear.
func (sc *scanner) passOver(value span) int {
	const rereads = 8
	if sc.reread += value.end - value.start; sc.reread > rereads*len(sc.s) {
		sc.add(value.start, value.end) // Only text made to be slow gets here: hiding it is safe.
		return value.end
	}
	return 0
}

// isPlaceholder reports whether value is a reference, or a setting such as "true".
func isPlaceholder(value string) bool {
	return isReference(value) ||
		oneOf(strings.TrimSuffix(value, ","), "true", "false", "0", "1", "null", "none", "nil", "undefined", "read", "write")
}

// isReference reports whether value is a variable, a substitution or a gap
// to be filled.
func isReference(value string) bool {
	value = strings.TrimPrefix(value, `\`)
	if rest, ok := strings.CutPrefix(value, "$"); ok {
		return rest == "" || rest[0] == '(' || rest[0] == '{' || only(rest, isConstant) || only(rest, func(c byte) bool { return isLower(c) || c == '_' })
	}
	return strings.HasPrefix(value, Mark) || strings.HasPrefix(value, "{{") || strings.HasPrefix(value, "op://") ||
		strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">") || strings.Trim(value, "*.+-_,/[]^ "+ellipsis) == ""
}

// isCode reports whether an unquoted value, with the byte after it, is a type
// or an expression.
func isCode(value string, next byte) bool {
	value = strings.TrimRight(value, ",")
	return next == '(' || next == '<' || oneOf(value, "string", "str", "any", "await", "new") ||
		strings.Contains(value, ".") && !has(value, isDigit) || strings.HasSuffix(value, "[")
}

// looksRandom reports whether value is more like a generated key than a name or a path.
func looksRandom(value string) bool {
	const shortest, unbroken = 16, 12
	if len(value) < shortest || value[0] == '/' || !only(value, func(c byte) bool { return isWord(c) || strings.IndexByte("+/=%", c) >= 0 }) {
		return false
	}
	for i := 0; i < len(value); i++ {
		end := skip(value, i, isAlnum)
		if run := value[i:end]; len(run) >= unbroken && has(run, isDigit) && has(run, isLetter) {
			return true
		}
		i = end
	}
	return false
}

// looksChosen reports whether value is more like a password than a count, a
// setting or a path.
func looksChosen(value string) bool {
	const shortest = 6
	return len(value) >= shortest && strings.IndexByte("/~.", value[0]) < 0
}

func isConstant(c byte) bool { return isUpper(c) || isDigit(c) || c == '_' }
