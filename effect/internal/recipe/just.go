package recipe

import (
	"cmp"
	"slices"
	"strings"
)

// Just returns the shell lines that just would run for its operands: recipes,
// each followed by its arguments. With none it runs the first recipe.
func Just(justfile string, operands []string) []string {
	j := parseJustfile(justfile)
	for ; len(operands) > 0 && strings.Contains(operands[0], "="); operands = operands[1:] {
		name, value, _ := strings.Cut(operands[0], "=")
		j.vars[name] = value
	}
	if len(operands) == 0 {
		operands = []string{j.first}
	}
	for len(operands) > 0 {
		operands = j.run(operands[0], operands[1:], 0)
	}
	return j.lines
}

type justRecipe struct {
	parameters, dependencies, body []string
	done                           bool
}

type justfile struct {
	recipes map[string]*justRecipe
	vars    map[string]string
	first   string
	lines   []string
}

func parseJustfile(text string) *justfile {
	j := &justfile{recipes: map[string]*justRecipe{}, vars: map[string]string{}}
	current := new(justRecipe)
	text = strings.NewReplacer("\ufeff", "", "\\\r\n", " ", "\\\n", " ").Replace(text)
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		head, tail, _ := strings.Cut(trimmed, ":")
		words := strings.Fields(strings.TrimPrefix(head, "@"))
		switch {
		case line[0] == ' ' || line[0] == '\t':
			current.body = append(current.body, trimmed)
		case len(words) == 0 || line[0] == '#' || line[0] == '[':
		case strings.HasPrefix(tail, "="):
			name, value := words[len(words)-1], strings.TrimSpace(tail[1:])
			if current = new(justRecipe); words[0] == "alias" {
				j.recipes[name] = &justRecipe{dependencies: []string{value}}
			} else {
				j.vars[name] = justString(value)
			}
		case head != trimmed:
			tail, _, _ = strings.Cut(tail, "#")
			current = &justRecipe{parameters: words[1:], dependencies: strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(tail))}
			j.recipes[words[0]], j.first = current, cmp.Or(j.first, words[0])
		}
	}
	return j
}

// justString returns the value of an expression that is one short, plain string.
func justString(expression string) string {
	const maxLength = 256
	if n := len(expression); n >= 2 && n <= maxLength && strings.ContainsAny(expression[:1], `"'`) && strings.IndexByte(expression[1:], expression[0]) == n-2 {
		return expression[1 : n-1]
	}
	return Unknown
}

// run adds the lines of a recipe, and returns the arguments that it does not take.
func (j *justfile) run(name string, args []string, depth int) []string {
	r := j.recipes[name]
	if r == nil || r.done || depth > maxDepth {
		return nil
	}
	r.done = true
	for _, dependency := range r.dependencies {
		j.run(dependency, nil, depth+1)
	}
	given := map[string]string{}
	for _, parameter := range r.parameters {
		name, fallback, _ := strings.Cut(strings.TrimLeft(parameter, "+*$"), "=")
		switch {
		case len(args) == 0 && depth > 0:
			given[name] = Unknown
		case parameter[0] == '*' && fallback == "" || parameter[0] == '+' && len(args) > 0:
			given[name], args = strings.Join(args, " "), nil
		case len(args) == 0:
			given[name] = justString(fallback)
		default:
			given[name], args = args[0], args[1:]
		}
	}
	for _, line := range r.commands() {
		j.lines = append(j.lines, interpolate(line, given, j.vars))
	}
	return args
}

// commands returns what each shell of the recipe is given.
func (r *justRecipe) commands() []string {
	if len(r.body) > 0 && strings.HasPrefix(r.body[0], "#!") {
		if !slices.ContainsFunc(strings.Fields(r.body[0]), func(word string) bool { return strings.HasSuffix(word, "sh") }) {
			return nil
		}
		return []string{strings.Join(r.body[1:], "\n")}
	}
	commands := make([]string, len(r.body))
	for i, line := range r.body {
		commands[i] = strings.TrimLeft(line, "@-")
	}
	return commands
}

// interpolate replaces each {{name}} with its value in the first scope that has one.
func interpolate(line string, scopes ...map[string]string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(line, "{{")
		if b.WriteString(before); !found {
			return b.String()
		}
		var name string
		name, line, _ = strings.Cut(rest, "}}")
		value := Unknown
		for _, scope := range slices.Backward(scopes) {
			if v, ok := scope[strings.TrimSpace(name)]; ok {
				value = v
			}
		}
		b.WriteString(value)
	}
}
