// Package settings edits other programs' JSON and TOML files as their owner
// would: it changes a few lines and keeps every other byte, comments included.
package settings

import "bytes"

const byteOrderMark = "\uFEFF"

// style is how a file was saved.
type style struct {
	mark    string // the byte order mark, if it has one
	newline string
}

// styleOf returns the style of data, and data without its byte order mark.
func styleOf(data []byte) (style, []byte) {
	s := style{newline: "\n"}
	if bytes.Contains(data, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	data, marked := bytes.CutPrefix(data, []byte(byteOrderMark))
	if marked {
		s.mark = byteOrderMark
	}
	return s, data
}

// Marked reports whether the file starts with a byte order mark.
func (s *style) Marked() bool { return s.mark != "" }

// Unmark drops the file's byte order mark.
func (s *style) Unmark() { s.mark = "" }
