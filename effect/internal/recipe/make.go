package recipe

import "strings"

// Unknown stands in a line for a value that only make could work out. To a
// shell it is the output of a program that nobody knows.
const Unknown = "$(make-value)"

// Make returns the shell lines that building the targets would run,
// prerequisites first and variables expanded. With no targets it builds the
// default goal. vars are the assignments on make's command line.
//
// opaque means that more may run than the lines show: the makefile includes
// others, a target has no plain rule, or a recipe is conditional or computed.
func Make(makefile string, targets []string, vars map[string]string) (lines []string, opaque bool) {
	m := &maker{
		vars:      map[string]string{"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "c++", "AR": "ar", "CURDIR": "${PWD}"},
		overrides: vars, rules: map[string]*rule{}, budget: 16*len(makefile) + 1<<16,
	}
	m.parse(makefile)
	if len(targets) == 0 {
		if goal, ok := m.vars[".DEFAULT_GOAL"]; ok {
			m.goal = strings.TrimSpace(m.expand(goal, nil))
		}
		targets = []string{m.goal}
	}
	for _, target := range targets {
		m.opaque = m.opaque || m.rules[target] == nil
		m.build(target)
	}
	return m.lines, m.opaque
}

const maxDepth = 100

type rule struct {
	target        string
	prerequisites []string
	recipe        []string
	built         bool
}

type maker struct {
	vars, overrides map[string]string
	rules           map[string]*rule
	goal            string
	oneShell        bool
	hasPatterns     bool

	depth  int
	budget int // bytes that expansion may still read or write
	lines  []string
	opaque bool
}

// spend reports whether n more bytes of work are within the budget.
func (m *maker) spend(n int) bool {
	m.budget -= n + 1
	m.opaque = m.opaque || m.budget < 0
	return m.budget >= 0
}

func (m *maker) build(target string) {
	r := m.rules[target]
	if r == nil || r.built {
		m.opaque = m.opaque || r == nil && m.hasPatterns
		return
	}
	if m.depth >= maxDepth {
		m.opaque = true
		return
	}
	r.built = true
	m.depth++
	for _, prerequisite := range r.prerequisites {
		m.build(prerequisite)
	}
	m.depth--
	var lines []string
	for _, line := range r.recipe {
		if line = strings.TrimLeft(m.expand(line, r), "@-+ \t"); line != "" {
			lines = append(lines, line)
			m.opaque = m.opaque || strings.Contains(line, Unknown)
		}
	}
	if m.oneShell && len(lines) > 0 {
		lines = []string{strings.Join(lines, "\n")}
	}
	m.lines = append(m.lines, lines...)
}

// expand replaces the references in text. r is the rule whose recipe it is, if any.
func (m *maker) expand(text string, r *rule) string {
	if m.depth >= maxDepth || !m.spend(len(text)) {
		return Unknown
	}
	m.depth++
	defer func() { m.depth-- }()
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if out.WriteString(before); !found || after == "" {
			return out.String()
		}
		name := after[:1]
		text = after[1:]
		if name == "(" || name == "{" {
			end := indexOutside(text, ")}")
			if end < 0 {
				return Unknown
			}
			name, text = text[:end], text[end+1:]
		}
		out.WriteString(m.reference(name, r))
	}
}

func (m *maker) reference(name string, r *rule) string {
	if command, ok := strings.CutPrefix(name, "shell "); ok {
		return "$(" + m.expand(command, r) + ")"
	}
	if value, ok := m.overrides[name]; ok {
		return m.expand(value, r)
	}
	if value, ok := m.vars[name]; ok {
		return m.expand(value, r)
	}
	switch {
	case name == "$":
		return name
	case r != nil && name == "@":
		return m.expand(r.target, nil)
	case r != nil && name == "<" && len(r.prerequisites) > 0:
		return m.expand(r.prerequisites[0], nil)
	case r != nil && name == "^":
		return m.expand(strings.Join(r.prerequisites, " "), nil)
	case name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == "" && name[0] > '9':
		return "${" + name + "}" // make takes it from the environment, as a shell does
	}
	return Unknown
}

// indexOutside returns the index of the first byte of set that is outside all brackets, or -1.
func indexOutside(text, set string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(set, c) >= 0:
			return i
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		}
	}
	return -1
}
