// Package heredoc keeps the bodies of heredocs, which hold file contents, out of
// what is stored.
package heredoc

import (
	"regexp"
	"strings"
	"sync"
)

// opening matches up to a body. Messages write a line break as an escape.
var opening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^<])<<-? ?(?:['"\\]+([A-Za-z_]\w*)|([A-Z_]\w*|eof)).*?(\n|\\n)`)
})

// DropBodies drops the bodies that the analysis of a command has left,
// because they are within a quoted argument, as of ssh or sh -c.
func DropBodies(s string) string {
	const gap = "…"
	if !strings.Contains(s, "<<") {
		return s
	}
	var kept strings.Builder
	for {
		match := opening().FindStringSubmatch(s)
		if match == nil {
			return kept.String() + s
		}
		delimiter, lineBreak := match[1]+match[2], match[3]
		before, body, _ := strings.Cut(s, match[0])
		kept.WriteString(before + match[0])
		if s = body; strings.HasPrefix(body, gap) {
			continue
		}
		end := bodyEnd(body, delimiter, lineBreak)
		if end < 0 {
			cut := strings.LastIndex(body, gap)
			if cut < 0 {
				return kept.String() + s // a shift, not a heredoc
			}
			end = cut + len(gap) // The text was cut within the body.
		}
		kept.WriteString(gap)
		s = body[end:]
	}
}

// bodyEnd returns the end of the delimiter that closes body, or -1.
func bodyEnd(body, delimiter, lineBreak string) int {
	at := 0
	for line := range strings.SplitSeq(body, lineBreak) {
		rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), delimiter)
		if found && (rest == "" || strings.ContainsAny(rest[:1], "'\"`)\r")) {
			return at + len(line) - len(rest)
		}
		at += len(line) + len(lineBreak)
	}
	return -1
}
