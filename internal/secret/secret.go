// Package secret recognises credentials in text, and removes them.
//
// It scans by hand, in time linear in the text: a hook has no time to compile
// regular expressions.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Mark stands where a credential was.
const Mark = "[REDACTED]"

const (
	// argBreak joins arguments for scanning. No argument can hold it.
	argBreak = 0
	// ellipsis ends text that was cut, perhaps in the middle of a credential.
	ellipsis = "…"
	// maxKnown bounds the values that a Redactor looks for, and so its time.
	maxKnown = 64
	// shortestToken is the fewest bytes of any known format.
	shortestToken = 20
)

// Redact returns s with a [Mark] in place of each credential: in a header, a
// URL, a flag or an assignment, in a known token format, or among the values of
// env, a list of "KEY=value". A reference such as $TOKEN is no credential, and stays.
func Redact(s string, env ...string) string {
	var r Redactor
	r.LearnEnv(env)
	return r.Text(s)
}

// A Redactor redacts texts that belong together. It remembers the credentials
// that it has met, and also removes them where nothing marks them as such, as
// in the expansion of a variable. The zero value is ready to use.
type Redactor struct {
	known []string
	// words holds the credentials that could as well be ordinary words. Removing
	// every "postgres" from a command would hide much, and betray the password.
	// So they go only from later texts, and only if the first does not show them.
	words   []string
	started bool
}

// LearnEnv notes the credentials in env, a list of "KEY=value".
func (r *Redactor) LearnEnv(env []string) {
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if h := classify(name); h >= token || h != harmless && looksRandom(value) {
			r.learn(value)
		}
	}
}

// Text is [Redact], with what r has learned.
func (r *Redactor) Text(s string) string {
	sc := scanner{s: s}
	if len(s) >= shortestToken || !only(s, isWord) {
		sc.tokens()
		sc.words()
		sc.definitions()
	}
	for _, at := range sc.found {
		r.learn(s[at.start:at.end])
	}
	for _, value := range r.known {
		sc.occurrences(value, false)
	}
	if r.started {
		for _, word := range r.words {
			sc.occurrences(word, true)
		}
		return sc.redacted()
	}
	s, r.started = sc.redacted(), true
	r.words = slices.DeleteFunc(r.words, func(word string) bool { return strings.Contains(s, word) })
	return s
}

// Args redacts the arguments of a program, where one may mark the next as a
// credential. It leaves args as it is, and returns it if it holds none.
func (r *Redactor) Args(program string, args []string) []string {
	if len(args) == 0 {
		return args
	}
	const separator = string(rune(argBreak))
	line := program + separator + strings.Join(args, separator)
	redacted := r.Text(line)
	if redacted == line {
		return args
	}
	return strings.Split(redacted, separator)[1:]
}

func (r *Redactor) learn(value string) {
	const shortest, shortestKnown, longestWord = 2, 6, 11
	list := &r.known
	if len(value) < shortestKnown || len(value) <= longestWord && only(value, isLetter) {
		list = &r.words
	}
	usable := len(value) >= shortest && !isPlaceholder(value) && strings.IndexByte(value, argBreak) < 0
	if usable && len(*list) < maxKnown && !slices.Contains(*list, value) {
		*list = append(*list, value)
	}
}

type span struct{ start, end int }

// A scanner collects the places of the credentials in one text.
type scanner struct {
	s     string
	found []span

	program  program // the last one named in the current command
	previous [2]span // the words before the current one, nearest first
	reread   int     // bytes that were read as a value, and then again as words

	referred []string // the variables that stand where a credential would
}

func (sc *scanner) add(start, end int) {
	if start < end {
		sc.found = append(sc.found, span{start, end})
	}
}

func (sc *scanner) occurrences(value string, asWord bool) {
	joins := func(c byte) bool { return asWord && (isWord(c) || c == '/' || c == '.') }
	for at := 0; ; at += len(value) {
		i := strings.Index(sc.s[at:], value)
		if i < 0 {
			return
		}
		if at += i; !joins(sc.at(at-1)) && !joins(sc.at(at+len(value))) {
			sc.add(at, at+len(value))
		}
	}
}

func (sc *scanner) redacted() string {
	if len(sc.found) == 0 {
		return sc.s
	}
	slices.SortFunc(sc.found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for i, at := range sc.found {
		if i == 0 || at.start > done {
			out.WriteString(sc.s[done:at.start])
			out.WriteString(Mark)
		}
		done = max(done, at.end)
	}
	out.WriteString(sc.s[done:])
	return out.String()
}

// at returns the byte at i, or a line break outside the text.
func (sc *scanner) at(i int) byte {
	if i < 0 || i >= len(sc.s) {
		return '\n'
	}
	return sc.s[i]
}

// nextArg returns the start of what follows the gap at i.
func (sc *scanner) nextArg(i int) int {
	if sc.at(i) == argBreak {
		return i + 1 // The next argument may be empty.
	}
	return skip(sc.s, i, func(c byte) bool { return c == ' ' || c == '\t' })
}

func (sc *scanner) text(at span) string { return sc.s[at.start:at.end] }
