package recipe

import "strings"

// A branch says whether the lines of a conditional count.
type branch uint8

const (
	taken     branch = iota
	skipped          // but a later branch may be taken
	done             // an earlier branch was taken, or the whole conditional is skipped
	undecided        // only make could tell
)

type parser struct {
	*maker
	current  []*rule // the rules that recipe lines belong to
	branches []branch
	defining bool
}

func (m *maker) parse(makefile string) {
	p := parser{maker: m, branches: []branch{taken}}
	var joined strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(makefile, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		if head, continues := strings.CutSuffix(line, `\`); continues {
			joined.WriteString(head + " ")
			continue
		}
		p.line(joined.String() + line)
		joined.Reset()
	}
	p.line(joined.String())
}

func (p *parser) branch() branch { return p.branches[len(p.branches)-1] }

func (p *parser) line(line string) {
	if strings.HasPrefix(line, "\t") && p.current != nil && !p.defining {
		p.recipeLine(line[1:])
		return
	}
	line, _, _ = strings.Cut(line, "#")
	line = strings.TrimSpace(line)
	word, rest := firstWord(line)
	switch {
	case p.defining:
		p.defining = word != "endef"
	case word == "define":
		name, _ := firstWord(rest)
		p.defining, p.vars[name] = true, Unknown
	case word == "ifeq" || word == "ifneq" || word == "ifdef" || word == "ifndef":
		p.branches = append(p.branches, p.enter(p.branch(), word, rest))
	case word == "else" && len(p.branches) > 1:
		last := len(p.branches) - 1
		switch word, rest = firstWord(rest); p.branch() {
		case taken:
			p.branches[last] = done
		case skipped:
			p.branches[last] = p.enter(taken, word, rest)
		}
	case word == "endif" && len(p.branches) > 1:
		p.branches = p.branches[:len(p.branches)-1]
	case line == "" || p.branch() == skipped || p.branch() == done:
	case word == "include" || word == "-include" || word == "sinclude":
		p.opaque = true
	case word == "export" || word == "override":
		p.statement(rest)
	default:
		p.statement(line)
	}
}

func firstWord(line string) (word, rest string) {
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// enter decides a branch that lies within outer.
func (p *parser) enter(outer branch, directive, condition string) branch {
	switch {
	case outer == undecided:
		return undecided
	case outer != taken:
		return done
	case directive == "":
		return taken
	}
	left, right, holdsIfEqual := "$("+condition+")", "", directive == "ifndef" || directive == "ifeq"
	if strings.HasSuffix(directive, "eq") {
		pair := strings.TrimSuffix(strings.TrimPrefix(condition, "("), ")")
		comma := indexOutside(pair, ",")
		if comma < 0 {
			return undecided
		}
		left, right = pair[:comma], pair[comma+1:]
	}
	left, right = strings.TrimSpace(p.expand(left, nil)), strings.TrimSpace(p.expand(right, nil))
	switch {
	case strings.Contains(left+right, "$"):
		return undecided
	case (left == right) == holdsIfEqual:
		return taken
	}
	return skipped
}

func (p *parser) recipeLine(line string) {
	if p.branch() == undecided {
		line = Unknown
	} else if p.branch() != taken {
		return
	}
	if p.spend(len(p.current)) {
		for _, r := range p.current {
			r.recipe = append(r.recipe, line)
		}
	}
}

// statement reads an assignment or the head of a rule.
func (p *parser) statement(line string) {
	p.current = nil
	i := indexOutside(line, ":=")
	if i < 0 {
		p.opaque = p.opaque || strings.HasPrefix(line, "$") // such as $(eval ...)
		return
	}
	rest := strings.TrimLeft(line[i:], ":")
	if value, ok := strings.CutPrefix(rest, "="); ok {
		p.assign(line[:i], strings.TrimSpace(value), line[i] == ':')
		return
	}
	rest, inline, hasRecipe := strings.Cut(rest, ";")
	if indexOutside(rest, "=") >= 0 { // a variable for this target alone, so no one value is right
		name, _, _ := strings.Cut(rest, "=")
		p.vars[strings.Trim(name, " \t:+?")] = Unknown
		return
	}
	p.rule(strings.Fields(p.expand(line[:i], nil)), strings.Fields(strings.ReplaceAll(p.expand(rest, nil), "|", " ")))
	if hasRecipe {
		p.recipeLine(inline)
	}
}

func (p *parser) rule(targets, prerequisites []string) {
	p.current = []*rule{}
	if !p.spend(len(targets) * len(prerequisites)) {
		return
	}
	for _, target := range targets {
		p.oneShell = p.oneShell || target == ".ONESHELL"
		if strings.Contains(target, "%") {
			p.hasPatterns = true
			continue
		}
		if p.goal == "" && target[0] != '.' {
			p.goal = target
		}
		r := p.rules[target]
		if r == nil {
			r = &rule{target: target}
			p.rules[target] = r
		}
		r.prerequisites = append(r.prerequisites, prerequisites...)
		p.current = append(p.current, r)
	}
}

func (p *parser) assign(left, value string, immediate bool) {
	name := strings.TrimRight(left, " \t+?!")
	old, defined := p.vars[name]
	switch {
	case strings.HasSuffix(left, "?") && defined:
		return
	case p.branch() == undecided:
		value = Unknown
	case strings.HasSuffix(left, "!"):
		value = "$(shell " + value + ")"
	case strings.HasSuffix(left, "+") && p.spend(len(old)):
		value = strings.TrimSpace(old + " " + value)
	case immediate:
		value = strings.ReplaceAll(p.expand(value, nil), "$", "$$")
	}
	p.vars[name] = value
}
