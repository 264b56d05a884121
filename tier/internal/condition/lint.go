package condition

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"

	"github.com/dhfgate/dhf/internal/suggest"
)

// lintName looks at a parsed node for a name that the checker would reject with
// no suggestion, or that would mean something else than it seems to.
func lintName(e ast.NavigableExpr) (ast.Expr, string) {
	switch e.Kind() {
	case ast.IdentKind:
		return e, lintVariable(e)
	case ast.CallKind:
		if name := e.AsCall().FunctionName(); !environment().HasFunction(name) {
			return e, fmt.Sprintf("unknown function %q; %s", name, suggest.Instead(name, functionNames()))
		}
	case ast.StructKind:
		return e, "a condition cannot build a message"
	case ast.MapKind:
		// With computed keys, a few loops make a type of exponential size.
		for _, entry := range e.AsMap().Entries() {
			if key := entry.AsMapEntry().Key(); key.Kind() != ast.LiteralKind {
				return key, "a map's keys must be literals"
			}
		}
	case ast.ComprehensionKind:
		name := e.AsComprehension().IterVar()
		if slices.ContainsFunc(Fields(), func(field string) bool { return strings.HasPrefix(field+".", name+".") }) {
			return e, fmt.Sprintf("%q is taken; give the loop's variable another name", name)
		}
	}
	return nil, ""
}

func lintVariable(e ast.NavigableExpr) string {
	name := e.AsIdent()
	if strings.HasPrefix(name, "@") || fieldNamed(name) != nil || inLoopOver(name, e) {
		return ""
	}
	if parent, ok := e.Parent(); ok && parent.Kind() == ast.SelectKind {
		name += "." + parent.AsSelect().FieldName()
		if fieldNamed(name) != nil && parent.AsSelect().IsTestOnly() {
			return fmt.Sprintf(`%s is always there, and empty if it does not apply; write %[1]s != ""`, name)
		}
	}
	for i := range fields {
		switch v := &fields[i]; {
		case v.name == name:
			return ""
		case strings.HasSuffix(v.name, "."+name):
			return fmt.Sprintf("unknown field %q; did you mean %q?", name, v.name)
		case v.values != nil && slices.Contains(v.values(), name):
			return fmt.Sprintf("%s is a value, so it needs quotes: %[1]q", name)
		}
	}
	return fmt.Sprintf("unknown field %q; %s", name, suggest.Instead(name, Fields()))
}

func inLoopOver(variable string, e ast.NavigableExpr) bool {
	for outer, ok := e.Parent(); ok; outer, ok = outer.Parent() {
		if outer.Kind() == ast.ComprehensionKind && outer.AsComprehension().IterVar() == variable {
			return true
		}
	}
	return false
}

// functionNames returns the functions and macros that are called by name.
func functionNames() []string {
	names := slices.Collect(maps.Keys(environment().Functions()))
	for _, macro := range environment().Macros() {
		names = append(names, macro.Function())
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !unicode.IsLetter(rune(name[0])) })
}

// lintLiterals looks at a checked node for a test that can never hold. A rule
// with one would load, and silently guard nothing.
func lintLiterals(e ast.NavigableExpr) (ast.Expr, string) {
	function, args := operands(e)
	if len(args) < 2 {
		return nil, ""
	}
	subject, literals := fieldOf(args[0]), args[1:2]
	switch {
	case function == operators.In:
		literals = args[1].AsList().Elements()
	case subject == nil && (function == operators.Equals || function == operators.NotEquals):
		subject, literals = fieldOf(args[1]), args[:1]
	}
	for _, literal := range literals {
		if text, ok := textOf(literal); ok && text != "" {
			if fault := neverHolds(function, subject, text); fault != "" {
				return literal, fault
			}
		}
	}
	return nil, ""
}

func neverHolds(function string, subject *field, text string) string {
	whole := function == operators.Equals || function == operators.NotEquals || function == operators.In
	switch {
	case function == globName && !doublestar.ValidatePattern(text):
		return fmt.Sprintf("%q is not a valid glob; close its brackets and braces", text)
	case function == underName && strings.ContainsAny(text, "*?"):
		return fmt.Sprintf("under takes a folder, not a pattern; use glob(%q)", text)
	case (function == underName || function == globName) && strings.HasPrefix(text, "$"):
		return fmt.Sprintf("variables are not expanded in %q; write ~ for the home folder", text)
	case subject == nil || !whole && function != overloads.StartsWith:
		return ""
	case subject.path && !filepath.IsAbs(text) && text[0] != '/':
		return fmt.Sprintf("%s is absolute, so it never matches %q; use %[1]s.under(%[2]q)", subject.name, text)
	case whole && subject.values != nil && !slices.Contains(subject.values(), text):
		return fmt.Sprintf("%s is never %q; %s", subject.name, text, suggest.Instead(text, subject.values()))
	case whole && subject.name == "effect.program" && strings.ContainsAny(text, " /"):
		return fmt.Sprintf("effect.program is a bare name, never %q; test its arguments with effect.args", text)
	}
	return ""
}
