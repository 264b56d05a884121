package condition

import (
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"github.com/dhfgate/dhf/internal/flat"
)

// CEL's checker takes more than linear time in both of these.
const (
	maxNesting = 32
	maxTerms   = 300 // names, calls and lists; literals are cheap
)

// An Error is a fault in the source of a condition.
type Error struct {
	// Offset counts the characters before the fault.
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

var environment = sync.OnceValue(func() *cel.Env {
	options := []cel.EnvOption{
		cel.ParserRecursionLimit(maxNesting),
		cel.Variable(factsName, cel.DynType),
		cel.FunctionDecls(helpers()...),
		cel.Macros(withFacts(underName), withFacts(globName)),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateDurationLiterals(),
			cel.ValidateTimestampLiterals(), cel.ValidateHomogeneousAggregateLiterals()),
	}
	for i := range fields {
		options = append(options, cel.Variable(fields[i].name, fields[i].celType()))
	}
	return must(cel.NewEnv(options...))
})

func withFacts(helper string) cel.Macro {
	return cel.ReceiverMacro(helper, 1, func(build cel.MacroExprFactory, subject ast.Expr, args []ast.Expr) (ast.Expr, *common.Error) {
		return build.NewCall(helper, subject, args[0], build.NewIdent(factsName)), nil
	})
}

// Compile checks the source of a condition. Its error is an [*Error].
func Compile(source string) (*Condition, error) {
	checked, err := check(source)
	if err != nil {
		return nil, err
	}
	var code flat.Writer
	encode(&code, checked.NativeRep(), ast.NavigateAST(checked.NativeRep()))
	c := &Condition{screen: screener{}.of(checked.NativeRep().Expr()), code: string(code.Data)}
	// Planning folds constants, and so can still find a fault such as int("x").
	if _, err := plan(c.code); err != nil {
		return nil, &Error{Message: err.Error()}
	}
	return c, nil
}

func check(source string) (*cel.Ast, error) {
	parsed, issues := environment().Parse(source)
	if issues.Err() != nil {
		return nil, firstIssue(source, issues)
	}
	isTerm := func(e ast.NavigableExpr) bool { return e.Kind() != ast.LiteralKind }
	if len(ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), isTerm)) > maxTerms {
		return nil, &Error{Message: fmt.Sprintf(`a condition has at most %d terms; split the rule, or use "in" with a list`, maxTerms)}
	}
	if err := lint(parsed, lintName); err != nil {
		return nil, err
	}
	checked, issues := environment().Check(parsed)
	if issues.Err() != nil {
		return nil, firstIssue(source, issues)
	}
	if result := checked.OutputType(); !result.IsExactType(types.BoolType) {
		return nil, &Error{Message: fmt.Sprintf("a condition must be true or false, but this is of type %s; compare it with something", result)}
	}
	return checked, lint(checked, lintLiterals)
}

// firstIssue leaves out the later issues, which mostly follow from the first.
func firstIssue(source string, issues *cel.Issues) error {
	issue := issues.Errors()[0]
	offset, _ := common.NewTextSource(source).LocationOffset(issue.Location)
	message := strings.NewReplacer(" (in container '')", "", "'_", "'", "_'", "'", "'@", "'", ", dyn)", ")").Replace(issue.Message)
	return &Error{Offset: max(0, int(offset)), Message: message}
}

// lint returns the first fault that find reports, at the node that it blames.
func lint(tree *cel.Ast, find func(ast.NavigableExpr) (ast.Expr, string)) error {
	for _, e := range ast.MatchDescendants(ast.NavigateAST(tree.NativeRep()), ast.AllMatcher()) {
		if blamed, message := find(e); message != "" {
			place, _ := tree.NativeRep().SourceInfo().GetOffsetRange(blamed.ID())
			return &Error{Offset: int(place.Start), Message: message}
		}
	}
	return nil
}
