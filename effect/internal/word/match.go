package word

import (
	"path"
	"strings"
	"sync"
)

// toGoPattern respells a shell pattern for [path.Match], and hides its slashes.
var toGoPattern = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\[`, `\[`, "[!", "[^", "/", "\x00",
		"[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:digit:]", "0-9",
		"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:space:]", " \t\r\n")
})

// Match reports whether s matches a shell pattern, in which * matches slashes too.
func Match(pattern, s string) bool {
	if !strings.ContainsAny(pattern, `*?[\`) {
		return pattern == s
	}
	if strings.ContainsAny(pattern, "[/") {
		pattern = toGoPattern().Replace(pattern)
	}
	matched, _ := path.Match(pattern, strings.ReplaceAll(s, "/", "\x00")) // A malformed pattern matches nothing.
	return matched
}

// IsPattern reports whether s has a wildcard that no backslash escapes.
func IsPattern(s string) bool {
	open := false
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '*', '?':
			return true
		case '[':
			open = true
		case ']':
			if open {
				return true
			}
		}
	}
	return false
}

// Escape returns the pattern that matches only s.
func Escape(s string) string {
	const special = `*?[]\`
	if !strings.ContainsAny(s, special) {
		return s
	}
	var pattern strings.Builder
	for i := range len(s) {
		if strings.IndexByte(special, s[i]) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(s[i])
	}
	return pattern.String()
}

// Unescape removes each backslash that stands before one of chars, or before
// anything if chars is empty.
func Unescape(s, chars string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var text strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (chars == "" || strings.IndexByte(chars, s[i+1]) >= 0) {
			i++
		}
		text.WriteByte(s[i])
	}
	return text.String()
}
