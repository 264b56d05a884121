package condition

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
)

// A screen is what must be so for a condition to hold: a clue from each of its
// lists. It only ever rules a condition out, and only where CEL gives false,
// which spares most rules from being planned at all.
type screen [][]clue

// A clue is a piece of text that a field, or an item of it, contains, or a
// folder that it lies in.
type clue struct {
	field    *field
	text     string
	isFolder bool
}

func (s screen) passes(f *Facts) bool {
	for _, clues := range s {
		if !slices.ContainsFunc(clues, f.shows) {
			return false
		}
	}
	return true
}

func (f *Facts) shows(c clue) bool {
	has := func(value string) bool {
		if c.isFolder {
			under, err := f.under(value, c.text)
			return under || err != nil
		}
		return strings.Contains(value, c.text)
	}
	if c.field.list != nil {
		return slices.ContainsFunc(c.field.list(f), has)
	}
	return has(c.field.text(f)) || c.field.unknown(f)
}

// A screener derives screens. Within list.exists(item, ...) it knows the two.
type screener struct {
	item string
	list *field
}

func (s screener) of(e ast.Expr) screen {
	if e.Kind() == ast.ComprehensionKind {
		// Of the macros, only exists steps by "result || test".
		loop := e.AsComprehension()
		if step, args := operands(loop.LoopStep()); step == operators.LogicalOr && fieldOf(loop.IterRange()) != nil {
			return screener{loop.IterVar(), fieldOf(loop.IterRange())}.of(args[1])
		}
	}
	function, args := operands(e)
	if function == underName {
		if folder, ok := textOf(args[1]); ok && s.fieldOf(args[0]) != nil {
			return screen{{{s.fieldOf(args[0]), folder, true}}}
		}
	}
	if len(args) != 2 {
		return nil
	}
	switch function {
	case operators.LogicalAnd:
		return append(s.of(args[0]), s.of(args[1])...)
	case operators.LogicalOr:
		// Any list of each side will do. Authors put the narrowest test last.
		if left, right := s.of(args[0]), s.of(args[1]); left != nil && right != nil {
			return screen{slices.Concat(left[len(left)-1], right[len(right)-1])}
		}
	case operators.Equals:
		return append(s.oneOf(args[0], args[1]), s.oneOf(args[1], args[0])...)
	case overloads.StartsWith, overloads.EndsWith, overloads.Contains:
		return s.oneOf(args[0], args[1])
	case operators.In:
		return append(s.oneOf(args[0], args[1].AsList().Elements()...), s.oneOf(args[1], args[0])...)
	case overloads.Matches:
		if pattern, ok := textOf(args[1]); ok && s.fieldOf(args[0]) != nil {
			return screen{{{s.fieldOf(args[0]), requiredText(pattern), false}}}
		}
	}
	return nil
}

func (s screener) fieldOf(e ast.Expr) *field {
	if e.AsIdent() == s.item {
		return s.list
	}
	return fieldOf(e)
}

// oneOf returns the screen for a field that contains one of the literals.
func (s screener) oneOf(subject ast.Expr, literals ...ast.Expr) screen {
	v := s.fieldOf(subject)
	if v == nil || len(literals) == 0 {
		return nil
	}
	clues := make([]clue, len(literals))
	for i, literal := range literals {
		text, ok := textOf(literal)
		if !ok {
			return nil
		}
		clues[i] = clue{v, text, false}
	}
	return screen{clues}
}

// requiredText returns text that is in every match of a regular expression.
func requiredText(pattern string) (longest string) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	parts := []*syntax.Regexp{re}
	if re.Op == syntax.OpConcat {
		parts = re.Sub
	}
	for _, part := range parts {
		// U+FFFD also matches any byte that is not UTF-8.
		exact := part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 && !slices.Contains(part.Rune, utf8.RuneError)
		if exact && len(string(part.Rune)) > len(longest) {
			longest = string(part.Rune)
		}
	}
	return longest
}

// operands returns the function that e calls, if any, with its receiver and arguments.
func operands(e ast.Expr) (string, []ast.Expr) {
	call := e.AsCall()
	if call.IsMemberFunction() {
		return call.FunctionName(), append([]ast.Expr{call.Target()}, call.Args()...)
	}
	return call.FunctionName(), call.Args()
}

func fieldOf(e ast.Expr) *field { return fieldNamed(e.AsIdent()) }

func textOf(e ast.Expr) (string, bool) {
	text, ok := e.AsLiteral().(types.String)
	return string(text), ok
}
