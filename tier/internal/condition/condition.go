// Package condition compiles and evaluates the CEL conditions of rules.
//
// A hook is a new process for each call, so the two are kept apart. [Compile]
// needs CEL's environment, parser and checker, which take milliseconds to start.
// What it returns can be stored, and is evaluated by CEL's interpreter alone.
package condition

import (
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/containers"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/stdlib"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"

	"github.com/dhfgate/dhf/internal/flat"
	"github.com/dhfgate/dhf/internal/panics"
)

// A Condition is a checked CEL expression. It is safe for concurrent use.
type Condition struct {
	screen  screen
	code    string
	program atomic.Pointer[interpreter.InterpretableV2] // planned on first use
}

// A Result is the value of a condition.
type Result int

// The results. Maybe means that it depends on a push's unknown remote or branch.
const (
	No Result = iota
	Maybe
	Yes
)

// Eval returns the value of the condition for the facts.
func (c *Condition) Eval(facts *Facts) (Result, error) {
	if !c.screen.passes(facts) {
		return No, nil
	}
	return c.interpret(facts)
}

func (c *Condition) interpret(facts *Facts) (result Result, err error) {
	defer panics.Catch(&err)
	program := c.program.Load()
	if program == nil {
		planned, err := plan(c.code)
		if err != nil {
			return No, err
		}
		program = &planned
		c.program.Store(program)
	}
	facts.cost = 0
	switch value := (*program).Eval((*activation)(facts)).(type) {
	case types.Bool:
		if value {
			return Yes, nil
		}
		return No, nil
	case *types.Unknown:
		return Maybe, nil
	default:
		return No, fmt.Errorf("%v", value)
	}
}

func plan(code string) (interpreter.InterpretableV2, error) {
	d := decoder{Reader: flat.NewReader(code), build: ast.NewExprFactory(), refs: map[int64]*ast.ReferenceInfo{}}
	checked := ast.NewCheckedAST(ast.NewAST(d.expr(), nil), nil, d.refs)
	if err := d.Close(); err != nil {
		return nil, err
	}
	options := []interpreter.PlannerOption{
		interpreter.Optimize(),
		interpreter.CompileRegexConstants(interpreter.MatchesRegexOptimization),
		interpreter.CustomDecoratorV2(meter),
	}
	// A condition names no types, so nothing asks the provider of types.
	container, adapter := containers.DefaultContainer, types.DefaultTypeAdapter
	attributes := interpreter.NewAttributeFactory(container, adapter, nil)
	return interpreter.NewInterpreter(library{}, container, nil, adapter, attributes).NewInterpretable(checked, options...)
}

// library binds a function when the planner asks for it, where CEL's own
// dispatcher would bind them all beforehand. The planner calls nothing else.
type library struct{ interpreter.Dispatcher }

// FindOverload knows functions by name. The planner tries that after the overload.
func (library) FindOverload(name string) (*functions.Overload, bool) {
	declared := stdlib.Functions()
	if name == underName || name == globName {
		declared = helpers()
	}
	i := slices.IndexFunc(declared, func(f *decls.FunctionDecl) bool { return f.Name() == name })
	if i < 0 {
		return nil, false
	}
	for _, binding := range must(declared[i].Bindings()) {
		if binding.Operator == name {
			return binding, true
		}
	}
	return nil, false
}

// Write stores the condition for [Read].
func (c *Condition) Write(w *flat.Writer) {
	w.Strings(c.code)
	w.Count(len(c.screen))
	for _, clues := range c.screen {
		w.Count(len(clues))
		for _, clue := range clues {
			w.Strings(clue.field.name, clue.text, strconv.FormatBool(clue.isFolder))
		}
	}
}

// Read returns the condition that [Condition.Write] stored.
func Read(r *flat.Reader) (*Condition, error) {
	c := &Condition{code: r.Next(), screen: make(screen, r.Count())}
	for i := range c.screen {
		c.screen[i] = make([]clue, r.Count())
		for j := range c.screen[i] {
			v := fieldNamed(r.Next())
			if v == nil || v.flag != nil {
				return nil, flat.ErrDamaged
			}
			c.screen[i][j] = clue{v, r.Next(), r.Next() == "true"}
		}
	}
	return c, nil
}
