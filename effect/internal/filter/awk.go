package filter

import (
	"strconv"
	"strings"
)

// Awk analyses an awk program.
func Awk(program string) Script {
	var s Script
	tokens := awkTokens(program)
	printing, getline, depth := false, false, 0
	for i, t := range tokens {
		switch t {
		case "print", "printf":
			printing, depth = true, 0
		case "getline":
			getline = true
			if tokens.at(i-1) == "|" {
				s.run(tokens.literal(i-2, i-3))
			}
		case "(", "[":
			depth++
		case ")", "]":
			depth--
			getline = getline && t == "]"
		case ";", "{", "}":
			printing, getline = false, false
		case "system":
			s.run(tokens.literal(i+2, i+3))
		case "@":
			s.Opaque = true // gawk's includes, extensions and indirect calls
		case ">", ">>":
			if printing && depth == 0 {
				s.Writes = append(s.Writes, tokens.literal(i+1, i+2))
			}
		case "|":
			if tokens.at(i+1) != "getline" {
				s.run(tokens.literal(i+1, i+2))
			}
		case "<":
			if name := tokens.literal(i+1, i+2); getline && name != "" {
				s.Reads = append(s.Reads, name)
				s.Opaque = s.Opaque || strings.HasPrefix(name, "/inet") // gawk's sockets
			}
		}
	}
	return s
}

func (s *Script) run(command string) {
	if command == "" {
		s.Opaque = true
		return
	}
	s.Commands = append(s.Commands, command)
}

// awkWords are tokens. A string keeps its quotes, and a newline that ends a statement is ";".
type awkWords []string

func (w awkWords) at(i int) string {
	if i < 0 || i >= len(w) {
		return ";"
	}
	return w[i]
}

// literal returns the string at i, or "" if there is none or its neighbour is joined to it.
func (w awkWords) literal(i, neighbour int) string {
	text, err := strconv.Unquote(w.at(i))
	if err != nil || !strings.ContainsAny(w.at(neighbour)[:1], ";{}()") || neighbour > i && w.at(neighbour) == "(" {
		return ""
	}
	return text
}

const awkWordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

func awkTokens(program string) (tokens awkWords) {
	for c := (cursor{program}); c.rest != ""; {
		from, last := c.rest, tokens.at(len(tokens)-1)
		switch b := c.next(); {
		case b == ' ' || b == '\t' || b == '\r':
			continue
		case b == '\\':
			c.next()
			continue
		case b == '#':
			c.until("\n")
			continue
		case b == '\n':
			if last != "," && last != "&&" && last != "||" {
				tokens = append(tokens, ";")
			}
			continue
		case b == '"':
			c.delimited(b, false)
		case b == '/' && (strings.ContainsAny(last[:1], ";{}(,~!=?:&|") || last == "print"):
			c.delimited(b, true)
		case strings.IndexByte(awkWordBytes, b) >= 0:
			c.skip(awkWordBytes)
		case b == '>' || b == '|' || b == '&':
			c.skip(string(b))
		}
		tokens = append(tokens, from[:len(from)-len(c.rest)])
	}
	return tokens
}
