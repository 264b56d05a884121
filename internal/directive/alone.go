package directive

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// StandsAlone reports whether script is one dhf command and nothing that takes a
// shell to do, apart from a leading cd and a 2>&1. The shell word cli also means dhf.
func StandsAlone(script, cli string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil || len(file.Stmts) != 1 {
		return false
	}
	program := func(stmt *syntax.Stmt) string {
		call, ok := stmt.Cmd.(*syntax.CallExpr)
		if !ok || len(call.Assigns) > 0 {
			return ""
		}
		return script[call.Args[0].Pos().Offset():call.Args[0].End().Offset()]
	}
	stmt := file.Stmts[0]
	if both, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && both.Op == syntax.AndStmt && program(both.X) == "cd" {
		stmt = both.Y
	}
	alone := program(stmt) == "dhf" || program(stmt) == cli
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			alone = false
		case *syntax.Redirect:
			alone = alone && node.Op == syntax.DplOut && node.Word.Lit() == "1"
		}
	}
	return alone
}
