// Package text prepares words from users and agents for showing to others.
// It imports only the standard library, so that package gate can use it.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s as one line that is safe to print on a terminal: line breaks,
// control characters and invisible formatting appear as Go escapes.
func Line(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return s
	}
	var line strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// Block returns s as lines that are safe to print, each behind prefix, so that
// none can pass for a line of ours.
func Block(prefix, s string) string {
	var lines []string
	for line := range strings.Lines(s) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		lines = append(lines, prefix+Line(line))
	}
	return strings.Join(lines, "\n")
}

// Cut returns s, or if it is longer than limit bytes, its start and an ellipsis.
func Cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

// List names the first few items on one line, and counts the rest.
func List(items []string) string {
	const named = 5
	line := Line(strings.Join(items[:min(len(items), named)], ", "))
	if len(items) > named {
		line += " and " + strconv.Itoa(len(items)-named) + " more"
	}
	return line
}
