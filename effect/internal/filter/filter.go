// Package filter says what a sed or awk program does beyond printing.
package filter

import "strings"

// A Script is what a program does besides reading its input and printing.
type Script struct {
	// Reads and Writes are the files that the program itself names. A name in
	// Writes is empty if it is computed.
	Reads, Writes []string
	// Commands are the shell commands that it runs.
	Commands []string
	// Opaque means that it also runs commands that are computed.
	Opaque bool
}

// A cursor is the text that is still to be read.
type cursor struct{ rest string }

// next returns the next byte, or 0 at the end.
func (c *cursor) next() byte {
	if c.rest == "" {
		return 0
	}
	b := c.rest[0]
	c.rest = c.rest[1:]
	return b
}

func (c *cursor) skip(set string) { c.rest = strings.TrimLeft(c.rest, set) }

// until returns the text before the next byte of set.
func (c *cursor) until(set string) string {
	end := strings.IndexAny(c.rest, set)
	if end < 0 {
		end = len(c.rest)
	}
	text := c.rest[:end]
	c.rest = c.rest[end:]
	return text
}

// delimited passes the text up to and with an unescaped delimiter.
func (c *cursor) delimited(delimiter byte, regexp bool) {
	for c.rest != "" {
		switch b := c.next(); {
		case b == delimiter:
			return
		case b == '\\':
			c.next()
		case b == '[' && regexp:
			c.bracket()
		}
	}
}

// bracket passes a bracket expression, in which a delimiter is an ordinary character.
func (c *cursor) bracket() {
	c.rest = strings.TrimPrefix(strings.TrimPrefix(c.rest, "^"), "]")
	for c.rest != "" {
		switch b := c.next(); {
		case b == ']':
			return
		case b == '[' && strings.HasPrefix(c.rest, ":"):
			c.until("]")
			c.next()
		}
	}
}
