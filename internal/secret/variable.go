package secret

import (
	"slices"
	"strings"
)

// refer notes the variable in a value that stands for a credential, as in
// "Bearer $T". Whatever its name, it holds one.
func (sc *scanner) refer(value string) {
	const most = 8
	rest, isVariable := strings.CutPrefix(value, "$")
	rest = strings.TrimPrefix(rest, "{")
	name := rest[:skip(rest, 0, isIdentifier)]
	if isVariable && name != "" && len(sc.referred) < most && !slices.Contains(sc.referred, name) {
		sc.referred = append(sc.referred, name)
	}
}

// definitions finds the values that the text gives to the referred variables.
func (sc *scanner) definitions() {
	if len(sc.referred) == 0 {
		return
	}
	for i := 0; i < len(sc.s); i++ {
		word := span{i, skip(sc.s, i, isWord)}
		switch i = word.end; {
		case !slices.Contains(sc.referred, sc.text(word)):
		case sc.at(i) == '=':
			value, _ := sc.value(word, i+1)
			i = max(i, sc.take(value))
		case sc.at(i) == ':' && sc.at(word.start-1) == '{':
			i = max(i, sc.fallback(i+1))
		}
	}
}

// fallback finds the value in ${NAME:-VALUE}, whose hyphen is at i.
func (sc *scanner) fallback(i int) int {
	if sc.at(i) != '-' {
		return 0
	}
	return sc.take(span{i + 1, skip(sc.s, i+1, func(c byte) bool { return c != '}' && c >= ' ' })})
}

func isIdentifier(c byte) bool { return isAlnum(c) || c == '_' }
