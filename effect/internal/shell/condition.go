package shell

import (
	"cmp"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
)

func not(s status) status {
	if s == either {
		return either
	}
	return statusOf(s == failed)
}

func or(a, b status) status {
	if a == succeeded || b == failed {
		return a
	}
	return b
}

// test follows the test builtin, where its arguments settle it.
func (sh *Shell) test(w world, args []string) status {
	const longest = 4
	switch {
	case len(args) == 0:
		return failed
	case len(args) > longest:
		return either
	case len(args) == 1:
		return sh.unaryTest(w, "-n", args[0])
	case args[0] == "!":
		return not(sh.test(w, args[1:]))
	case len(args) == 2:
		return sh.unaryTest(w, args[0], args[1])
	case len(args) == 3:
		return binaryTest(args[0], args[1], word.Escape(args[2]))
	}
	return either
}

// testClause follows [[ ... ]].
func (sh *Shell) testClause(w *world, expression syntax.TestExpr) status {
	defer sh.leave(sh.frame)
	if !sh.enter() {
		return either
	}
	switch x := expression.(type) {
	case *syntax.Word:
		return sh.unaryTest(*w, "-n", sh.text(w, x))
	case *syntax.ParenTest:
		return sh.testClause(w, x.X)
	case *syntax.UnaryTest:
		if operand, ok := x.X.(*syntax.Word); ok && x.Op != syntax.TsNot {
			return sh.unaryTest(*w, x.Op.String(), sh.text(w, operand))
		}
		return not(sh.testClause(w, x.X))
	case *syntax.BinaryTest:
		left, leftIsWord := x.X.(*syntax.Word)
		right, rightIsWord := x.Y.(*syntax.Word)
		switch {
		case x.Op == syntax.OrTest:
			return or(sh.testClause(w, x.X), sh.testClause(w, x.Y))
		case x.Op == syntax.AndTest:
			return not(or(not(sh.testClause(w, x.X)), not(sh.testClause(w, x.Y))))
		case leftIsWord && rightIsWord:
			return binaryTest(sh.text(w, left), x.Op.String(), sh.pattern(w, right))
		}
	}
	return either
}

func (sh *Shell) unaryTest(w world, op, operand string) status {
	switch {
	case op == "-z":
		return not(sh.unaryTest(w, "-n", operand))
	case op == "-n" && !word.Bare(operand):
		return statusOf(operand != "")
	case op != "-e" && op != "-f" && op != "-d", !word.Known(operand + w.dir), sh.guest, sh.ledger.Unseen:
		return either
	}
	path := sh.ledger.Files.Resolve(w.dir, operand)
	if sh.ledger.Files.IsChanged(path) {
		return either // The command that changes it may fail, or be in a branch that is not taken.
	}
	kind := sh.ledger.Files.Stat(path).Kind
	return statusOf(operand != "" && (op == "-e" && kind != view.Absent || op == "-f" && kind == view.File || op == "-d" && kind == view.Dir))
}

func binaryTest(left, op, pattern string) status {
	switch op {
	case "=", "==":
		return matchStatus(pattern, left)
	case "!=":
		return not(matchStatus(pattern, left))
	}
	a, errA := strconv.Atoi(left)
	b, errB := strconv.Atoi(pattern)
	if cmp.Or(errA, errB) != nil {
		return either
	}
	holds, known := map[string]bool{"-eq": a == b, "-ne": a != b, "-lt": a < b, "-le": a <= b, "-gt": a > b, "-ge": a >= b}[op]
	if !known {
		return either
	}
	return statusOf(holds)
}
