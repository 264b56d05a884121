package filter

import "strings"

// Sed analyses a sed program. Join several -e arguments with newlines.
func Sed(program string) Script {
	var s Script
	c := cursor{program}
	argument := func() string { return strings.TrimSpace(c.until("\n")) }
	// Addresses, flags and most commands are single bytes that need no attention.
	for c.rest != "" {
		switch c.next() {
		case '/':
			c.delimited('/', true)
		case '\\':
			c.delimited(c.next(), true)
		case '#':
			c.until("\n")
		case ':', 'b', 't', 'T', 'v':
			c.until(";\n")
		case 'a', 'i', 'c':
			c.delimited('\n', false)
		case 'r', 'R':
			s.Reads = append(s.Reads, argument())
		case 'w', 'W':
			s.Writes = append(s.Writes, argument())
		case 'e':
			if command := argument(); command != "" {
				s.Commands = append(s.Commands, command)
			} else {
				s.Opaque = true
			}
		case 'y':
			delimiter := c.next()
			c.delimited(delimiter, false)
			c.delimited(delimiter, false)
		case 's':
			delimiter := c.next()
			c.delimited(delimiter, true)
			c.delimited(delimiter, false)
			c.skip("gpiImM0123456789")
			if strings.HasPrefix(c.rest, "e") {
				s.Opaque = true
				c.skip("egpiImM0123456789")
			}
		}
	}
	return s
}
