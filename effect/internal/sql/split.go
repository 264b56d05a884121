package sql

import (
	"iter"
	"slices"
	"strings"
)

// A statement is its text, and its words in lower case. Comments are left out,
// a quoted string or name is the word "'", and each mark is a word.
type statement struct {
	text  string
	words []string
}

func (s statement) word(i int) string {
	if i < 0 || i >= len(s.words) {
		return ""
	}
	return s.words[i]
}

func (s statement) has(word string) bool { return slices.Contains(s.words, word) }

// endsAtNewline reports whether s is a shell's or Redis's command, which needs no semicolon.
func (s statement) endsAtNewline() bool {
	first := s.word(0)
	return first == "." || first == `\` || oneOf(first, "use go flushall flushdb") || oneOf(first, redisReads)
}

func split(src string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		var s statement
		start := 0
		for pos := 0; pos <= len(src); {
			if pos == len(src) || src[pos] == ';' || src[pos] == '\n' && s.endsAtNewline() {
				if len(s.words) > 0 && !yield(s) {
					return
				}
				s, pos = statement{}, pos+1
				continue
			}
			word, n := scan(src[pos:], s.word(0) == "create")
			if word != "" {
				if len(s.words) == 0 {
					start = pos
				}
				s.words, s.text = append(s.words, word), src[start:pos+n]
			}
			pos += n
		}
	}
}

// scan returns the word that src starts with, "" for space or a comment, and
// its length. Text between $$ is data in a definition, and code elsewhere.
func scan(src string, defining bool) (word string, n int) {
	through := func(open int, end string) int {
		if i := strings.Index(src[open:], end); i >= 0 {
			return open + i + len(end)
		}
		return len(src)
	}
	switch c := src[0]; {
	case c <= ' ':
		return "", 1
	case strings.HasPrefix(src, "\ufeff"):
		return "", len("\ufeff")
	case strings.HasPrefix(src, "--"), strings.HasPrefix(src, "//"):
		line, _, _ := strings.Cut(src, "\n")
		return "", len(line)
	case strings.HasPrefix(src, "/*"):
		return "", through(2, "*/")
	case c == '\'' || c == '"' || c == '`':
		return "'", through(1, src[:1])
	case defining && strings.HasPrefix(src, "$$"):
		return "'", through(2, "$$")
	}
	for n < len(src) && (src[n] == '_' || src[n] == '$' || src[n] >= 0x80 || '0' <= src[n] && src[n] <= '9' || 'a' <= src[n]|0x20 && src[n]|0x20 <= 'z') {
		n++
	}
	n = max(n, 1)
	return strings.ToLower(src[:n]), n
}
