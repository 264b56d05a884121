package condition

import (
	"fmt"
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/dhfgate/dhf/internal/flat"
)

// A checked expression is stored as its nodes in prefix order, each as a kind,
// a text, a detail and the number of its children. CEL's own stored form is a
// protocol buffer, whose first use costs more than all else that a hook does.
const (
	literalNode = "=" // text is the value, detail its type
	identNode   = "$" // text is the name
	callNode    = "(" // text is the function, detail the overload; a receiver is the first child
	selectNode  = "." // text is the key
	hasNode     = "?" // text is the key
	listNode    = "["
	mapNode     = "{" // children are keys and values in turn
	loopNode    = "*" // text is the loop's variable, detail its accumulator
)

func encode(w *flat.Writer, checked *ast.AST, e ast.NavigableExpr) {
	switch e.Kind() {
	case ast.LiteralKind:
		w.Strings(literalNode, literalText(e.AsLiteral()), e.AsLiteral().Type().TypeName())
	case ast.IdentKind:
		w.Strings(identNode, e.AsIdent(), "")
	case ast.CallKind:
		overload := ""
		if ids := checked.GetOverloadIDs(e.ID()); len(ids) == 1 {
			overload = ids[0]
		}
		w.Strings(callNode, e.AsCall().FunctionName(), overload)
	case ast.SelectKind:
		kind := selectNode
		if e.AsSelect().IsTestOnly() {
			kind = hasNode
		}
		w.Strings(kind, e.AsSelect().FieldName(), "")
	case ast.ListKind:
		w.Strings(listNode, "", "")
	case ast.MapKind:
		w.Strings(mapNode, "", "")
	case ast.ComprehensionKind:
		w.Strings(loopNode, e.AsComprehension().IterVar(), e.AsComprehension().AccuVar())
	}
	children := e.Children()
	w.Count(len(children))
	for _, child := range children {
		encode(w, checked, child)
	}
}

func literalText(value ref.Val) string {
	if bytes, ok := value.(types.Bytes); ok {
		return string(bytes)
	}
	return fmt.Sprint(value.Value())
}

// A decoder rebuilds an expression, with the references that the planner needs.
// It panics on code that encode did not write.
type decoder struct {
	*flat.Reader
	build  ast.ExprFactory
	refs   map[int64]*ast.ReferenceInfo
	lastID int64
}

func (d *decoder) id() int64 {
	d.lastID++
	return d.lastID
}

func (d *decoder) expr() ast.Expr {
	id, kind, text, detail := d.id(), d.Next(), d.Next(), d.Next()
	children := make([]ast.Expr, d.Count())
	for i := range children {
		children[i] = d.expr()
	}
	switch kind {
	case literalNode:
		return d.build.NewLiteral(id, literal(text, detail))
	case identNode:
		d.refs[id] = &ast.ReferenceInfo{Name: text}
		return d.build.NewIdent(id, text)
	case callNode:
		d.refs[id] = &ast.ReferenceInfo{OverloadIDs: []string{detail}}
		return d.build.NewCall(id, text, children...)
	case selectNode:
		return d.build.NewSelect(id, children[0], text)
	case hasNode:
		return d.build.NewPresenceTest(id, children[0], text)
	case listNode:
		return d.build.NewList(id, children, nil)
	case mapNode:
		entries := make([]ast.EntryExpr, len(children)/2)
		for i := range entries {
			entries[i] = d.build.NewMapEntry(d.id(), children[2*i], children[2*i+1], false)
		}
		return d.build.NewMap(id, entries)
	case loopNode:
		return d.build.NewComprehension(id, children[0], text, detail, children[1], children[2], children[3], children[4])
	}
	panic(flat.ErrDamaged)
}

func literal(text, typeName string) ref.Val {
	switch typeName {
	case "string":
		return types.String(text)
	case "bytes":
		return types.Bytes(text)
	case "bool":
		return types.Bool(text == "true")
	case "int":
		return types.Int(must(strconv.ParseInt(text, 10, 64)))
	case "uint":
		return types.Uint(must(strconv.ParseUint(text, 10, 64)))
	case "double":
		return types.Double(must(strconv.ParseFloat(text, 64)))
	}
	return types.NullValue
}

// must is for calls that fail only on damaged code or a fault of ours.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
