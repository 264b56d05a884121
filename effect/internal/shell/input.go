package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// read follows the builtins that set variables from their input.
func (sh *Shell) read(w world, name string, args []string) world {
	letters, names := options(args, "adinNptu")
	if name == "mapfile" || name == "readarray" {
		_, names = options(args, "dnOsuCc")
		lines := strings.FieldsFunc(sh.stdin.rest().String(), func(r rune) bool { return r == '\n' })
		return sh.assign(w, word.At(names, 0, "MAPFILE"), variable{values: lines, content: true})
	}
	line, status := word.Unknown, either
	if _, elsewhere := letters['u']; name == "getopts" {
		names = []string{"OPTARG", "OPTIND", word.At(args, 1, "")}
	} else if delimiter, ok := letters['d']; ok && delimiter == "" && word.Known(sh.stdin.rest().Peek()) {
		line = sh.stdin.rest().String()
	} else if !elsewhere {
		line, status = sh.stdin.line("\n")
	}
	if array, ok := letters['a']; ok {
		names, line = []string{array}, word.Blur(line)
	} else if len(names) == 0 {
		names = []string{"REPLY"}
	}
	separators := sh.lookup(w, "IFS").first()
	for i, name := range names {
		value := strings.Trim(line, separators)
		if at := strings.IndexAny(value, separators); i < len(names)-1 && word.Known(value) {
			if line = ""; at >= 0 {
				value, line = value[:at], value[at+1:]
			}
		}
		if syntax.ValidName(name) {
			w = sh.assign(w, name, variable{values: []string{value}, content: true})
		}
	}
	return w.with(status)
}

// An input is a command's standard input, of which read takes a line at a time.
// A nil input is the agent's, which nothing is known of.
type input struct {
	stream word.Stream
	taken  int // bytes
	lines  int
}

func (in *input) unread() int {
	if in == nil {
		return 0
	}
	return -in.taken
}

func (in *input) rest() word.Stream {
	switch {
	case in == nil:
		return word.Text(word.Unknown)
	case in.taken == 0:
		return in.stream
	}
	return word.Text(in.stream.String()[in.taken:])
}

// line takes the next line, and says whether there is one. A line with marks
// may stand for many, so the last such is never used up.
func (in *input) line(delimiter string) (string, status) {
	if in == nil {
		return word.Unknown, either
	}
	rest := in.rest().String()
	line, after, _ := strings.Cut(rest, delimiter)
	switch {
	case rest == "":
		return "", failed
	case in.lines >= maxRounds/2:
		return word.Blur(in.stream.Peek()), either
	case after == "" && !word.Known(line):
		return line, either
	}
	in.taken += len(rest) - len(after)
	in.lines++
	return line, succeeded
}
