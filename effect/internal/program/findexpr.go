package program

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// A truth is the value of a test, which for times, sizes and owners is not worked out.
type truth int8

const (
	no truth = iota - 1
	maybe
	yes
)

func truthOf(ok bool) truth {
	if ok {
		return yes
	}
	return no
}

// A trial is the evaluation of an expression on one file.
type trial struct {
	ledger.Visit
	action  int // that is asked about
	reached bool
	pruned  bool
}

// A test evaluates part of an expression. certain says whether find is sure to get that far.
type test func(t *trial, certain bool) truth

// A findExpression is what follows the paths in a find command.
type findExpression struct {
	test               test
	actions            [][]string
	names              []string
	minDepth, maxDepth int

	files   *view.View
	args    []string // that are left to parse
	nesting int
	negated bool
}

func parseFind(p *shell.Process, args []string) *findExpression {
	e := &findExpression{files: p.Files, args: args, maxDepth: math.MaxInt}
	e.test = e.parseOr()
	if e.actions == nil {
		e.test = all([]test{e.test, e.action("-print")})
	}
	return e
}

// reaches returns the test of a search for the files that get to an action.
func (e *findExpression) reaches(action int) func(ledger.Visit) (selected, descend bool) {
	return func(v ledger.Visit) (bool, bool) {
		t := trial{Visit: v, action: action}
		if v.Depth >= e.minDepth {
			e.test(&t, true)
		}
		return t.reached, !t.pruned && v.Depth < e.maxDepth
	}
}

func (e *findExpression) take() string {
	if len(e.args) == 0 {
		return ""
	}
	arg := e.args[0]
	e.args = e.args[1:]
	return arg
}

func (e *findExpression) parseOr() test {
	var alternatives, terms []test
	for {
		switch arg := e.take(); {
		case arg == "" && len(e.args) == 0, arg == ")" && e.nesting > 0:
			return negate(all(append(alternatives, negate(all(terms)))))
		case arg == "-o" || arg == "-or" || arg == ",":
			alternatives, terms = append(alternatives, negate(all(terms))), nil
		case arg != "-a" && arg != "-and":
			terms = append(terms, e.parseTerm(arg))
		}
	}
}

func all(terms []test) test {
	return func(t *trial, certain bool) truth {
		result := yes
		for _, term := range terms {
			if result = min(result, term(t, certain && result == yes)); result == no {
				break
			}
		}
		return result
	}
}

func negate(term test) test { return func(t *trial, certain bool) truth { return -term(t, certain) } }

func constant(value truth) test { return func(*trial, bool) truth { return value } }

func (e *findExpression) parseTerm(arg string) test {
	if arg != "(" && arg != "!" && arg != "-not" || e.nesting >= shell.MaxDepth {
		return e.parsePrimary(arg)
	}
	e.nesting++
	defer func(negated bool) { e.nesting, e.negated = e.nesting-1, negated }(e.negated)
	if arg == "(" {
		return e.parseOr()
	}
	e.negated = !e.negated
	return negate(e.parseTerm(e.take()))
}

func (e *findExpression) parsePrimary(name string) test {
	switch name {
	case "-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename":
		return e.parsePattern(name, e.take())
	case "-type":
		letters := e.take()
		return func(t *trial, _ bool) truth { return truthOf(strings.Contains(letters, " fdl?"[t.Kind:t.Kind+1])) }
	case "-empty":
		return e.isEmpty
	case "-prune":
		return func(t *trial, certain bool) truth {
			t.pruned = t.pruned || certain
			return yes
		}
	case "-mindepth":
		e.minDepth, _ = strconv.Atoi(e.take())
	case "-maxdepth":
		if depth, err := strconv.Atoi(e.take()); err == nil {
			e.maxDepth = depth
		}
	case "-depth", "-xdev", "-mount", "-true", "-follow", "-daystart", "-quit":
	case "-delete", "-print", "-print0", "-ls":
		return e.action(name)
	case "-printf", "-fprint", "-fprint0", "-fprintf", "-fls":
		return e.action(name, e.take())
	case "-exec", "-execdir", "-ok", "-okdir":
		end := slices.IndexFunc(e.args, func(arg string) bool { return arg == ";" || arg == "+" })
		if end < 0 {
			end = len(e.args)
		}
		command := e.args[:end]
		e.args = e.args[min(end+1, len(e.args)):]
		return all([]test{e.action(append([]string{name}, command...)...), constant(maybe)})
	default: // Another test, or its value, such as the -7 of -mtime.
		return constant(maybe)
	}
	return constant(yes)
}

func (e *findExpression) parsePattern(name, pattern string) test {
	onlyName, fold := name == "-name" || name == "-iname", name[1] == 'i'
	if !word.Known(pattern) {
		return constant(maybe)
	}
	if onlyName && !e.negated {
		e.names = append(e.names, pattern)
	}
	return func(t *trial, _ bool) truth {
		subject := t.Path
		if onlyName {
			subject = path.Base(subject)
		}
		if fold {
			return truthOf(word.Match(strings.ToLower(pattern), strings.ToLower(subject)))
		}
		return truthOf(word.Match(pattern, subject))
	}
}

func (e *findExpression) isEmpty(t *trial, _ bool) truth {
	if t.Kind == view.Dir {
		return truthOf(len(e.files.List(t.Resolved)) == 0)
	}
	return truthOf(e.files.Open(t.Resolved).String() == "")
}

func (e *findExpression) action(words ...string) test {
	index := len(e.actions)
	e.actions = append(e.actions, words)
	return func(t *trial, _ bool) truth {
		t.reached = t.reached || t.action == index
		return yes
	}
}
