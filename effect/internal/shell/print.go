package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

func echo(args []string) string {
	end, escapes := "\n", false
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes, args = escapes || strings.Contains(args[0], "e"), args[1:]
	}
	if escapes {
		return unescapeC(strings.Join(args, " ")) + end
	}
	return strings.Join(args, " ") + end
}

func (sh *Shell) printf(w world, p *Process) world {
	letters, args := options(p.Argv[1:], "v")
	if len(args) == 0 {
		return w
	}
	text := format(unescapeC(args[0]), args[1:])
	sh.spend(len(text) / bytesPerStep)
	if name := letters['v']; syntax.ValidName(name) {
		return sh.assign(w, name, scalar(text))
	}
	return sh.print(w, &p.Cause, word.Text(text))
}

// format fills a printf format as often as the arguments need. Only %s, %d and %b are exact.
func format(layout string, args []string) string {
	var text strings.Builder
	for left := args; ; {
		before := len(left)
		for rest := layout; rest != ""; {
			literal, directive, found := strings.Cut(rest, "%")
			text.WriteString(literal)
			end := strings.IndexFunc(directive, func(r rune) bool { return !strings.ContainsRune("-+ #0123456789.*", r) })
			if !found || end < 0 {
				break
			}
			directive, rest = directive[:end+1], directive[end+1:]
			arg := ""
			if directive != "%" && len(left) > 0 {
				arg, left = left[0], left[1:]
			}
			text.WriteString(convert(directive, arg))
		}
		if text.Len() > word.MaxLength {
			return word.Blur(append(args, layout)...)
		}
		if len(left) == 0 || len(left) == before {
			return text.String()
		}
	}
}

func convert(directive, arg string) string {
	switch directive {
	case "%":
		return "%"
	case "s", "d":
		return arg
	case "b":
		return unescapeC(arg)
	}
	return word.Blur(arg)
}

// unescapeC reads backslash escapes as $'...' does. A NUL becomes a line break,
// since it parts names for xargs -0 as a line break does for xargs.
func unescapeC(s string) string {
	var text strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		if text.WriteString(before); !found {
			return text.String()
		}
		r, _, tail, err := strconv.UnquoteChar(s[len(before):], 0)
		switch {
		case err == nil && r != 0:
			text.WriteRune(r)
			s = tail
		case strings.HasPrefix(after, "'"), strings.HasPrefix(after, `"`):
			s = after
		case err == nil, strings.HasPrefix(after, "0"):
			text.WriteByte('\n')
			s = strings.TrimLeft(strings.TrimPrefix(after, "x"), "0")
		default:
			text.WriteByte('\\')
			s = after
		}
	}
}
