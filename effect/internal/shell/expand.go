package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// A field is one argument that a word expands to.
type field struct {
	text string
	from *syntax.Word
	// content means that it holds text from a heredoc or a file, which is never recorded.
	content bool
}

// A piece is part of a word after substitution, but before splitting and globbing.
type piece struct {
	text string
	kind pieceKind
}

type pieceKind uint8

const (
	quoted      pieceKind = iota
	unquoted              // its wildcards count
	substituted           // its wildcards count, and it is split
	boundary              // it ends a field, as between the items of "$@"
)

// An expansion gathers the pieces of one word.
type expansion struct {
	sh     *Shell
	w      *world
	pieces []piece
}

// fields expands words into arguments.
func (sh *Shell) fields(w *world, words []*syntax.Word) []field {
	fields := make([]field, 0, len(words))
	for _, from := range words {
		if text, ok := plain(from); ok {
			fields = append(fields, field{text: text, from: from})
			continue
		}
		first, contents := len(fields), sh.contents
		for _, parts := range expandBraces(from) {
			e := expansion{sh: sh, w: w}
			e.parts(parts, unquoted)
			fields = e.appendFields(fields)
		}
		for i := first; i < len(fields); i++ {
			fields[i].from, fields[i].content = from, sh.contents != contents
		}
	}
	sh.spend(len(fields))
	return fields
}

// plain returns the text of a word that needs no expanding, as most do not.
func plain(w *syntax.Word) (string, bool) {
	if len(w.Parts) == 1 {
		switch part := w.Parts[0].(type) {
		case *syntax.Lit:
			return part.Value, !strings.ContainsAny(part.Value, `\~{*?[`)
		case *syntax.SglQuoted:
			return part.Value, !part.Dollar
		}
	}
	return "", false
}

// text expands a word that is neither split nor globbed.
func (sh *Shell) text(w *world, from *syntax.Word) string { return textOf(sh.pieces(w, from)) }

// pattern expands a word into a pattern, in which what was quoted matches only itself.
func (sh *Shell) pattern(w *world, from *syntax.Word) string { return patternOf(sh.pieces(w, from)) }

func (sh *Shell) pieces(w *world, from *syntax.Word) []piece {
	if from == nil {
		return nil
	}
	e := expansion{sh: sh, w: w}
	e.parts(from.Parts, unquoted)
	return e.pieces
}

func (e *expansion) add(text string, kind pieceKind) {
	if e.sh.spend(len(text) / bytesPerStep) {
		e.pieces = append(e.pieces, piece{text, kind})
	}
}

// parts adds the parts of a word that is not in quotes. Its literal text is of the given kind.
func (e *expansion) parts(parts []syntax.WordPart, kind pieceKind) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text := part.Value
			if i == 0 {
				text = e.tilde(text, len(parts) == 1)
			}
			e.literal(text, kind)
		case *syntax.SglQuoted:
			if part.Dollar {
				e.add(unescapeC(part.Value), quoted)
			} else {
				e.add(part.Value, quoted)
			}
		case *syntax.DblQuoted:
			if len(part.Parts) == 0 {
				e.add("", quoted)
			}
			e.quotedParts(part.Parts, "$`\"\\")
		default:
			e.substitute(part, substituted)
		}
	}
}

func (e *expansion) quotedParts(parts []syntax.WordPart, escapable string) {
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			e.add(word.Unescape(lit.Value, escapable), quoted)
		} else {
			e.substitute(part, quoted)
		}
	}
}

func (e *expansion) literal(text string, kind pieceKind) {
	for text != "" {
		before, after, _ := strings.Cut(text, `\`)
		e.add(before, kind)
		if text = after; after != "" {
			e.add(after[:1], quoted)
			text = after[1:]
		}
	}
}

// tilde adds the folder that starts text, also after "name=", and returns the rest.
func (e *expansion) tilde(text string, whole bool) string {
	prefix := ""
	if name, value, ok := strings.Cut(text, "="); ok && syntax.ValidName(name) {
		prefix, text = name+"=", value
	}
	user, _, hasSlash := strings.Cut(text, "/")
	if !strings.HasPrefix(user, "~") || !hasSlash && !whole {
		return prefix + text
	}
	folder := word.Unknown
	switch home := e.sh.lookup(*e.w, "HOME").first(); {
	case user == "~" || strings.HasSuffix(home, "/"+user[1:]):
		folder = home
	case user == "~+":
		folder = e.sh.logicalDir(*e.w)
	case user == "~-":
		folder = e.sh.lookup(*e.w, "OLDPWD").first()
	case user == "~root":
		folder = "/root"
	case syntax.ValidName(user[1:]):
		folder = home[:strings.LastIndexByte(home, '/')+1] + user[1:]
	}
	e.add(prefix+folder, quoted)
	return text[len(user):]
}

func (e *expansion) substitute(part syntax.WordPart, kind pieceKind) {
	switch part := part.(type) {
	case *syntax.ParamExp:
		e.parameter(part, kind)
	case *syntax.CmdSubst:
		e.add(strings.TrimRight(e.sh.commandOutput(e.w, part), "\n"), kind)
	case *syntax.ProcSubst:
		e.add(e.sh.ledger.Pipe(e.sh.capture(e.w, part.Stmts)), quoted)
	case *syntax.ArithmExp:
		e.sh.arithmetic(e.w, part)
		e.add(word.Unknown, quoted)
	default: // An extended glob.
		e.add(word.Unknown, quoted)
	}
}

func (sh *Shell) commandOutput(w *world, c *syntax.CmdSubst) string {
	if len(c.Stmts) == 1 && c.Stmts[0].Cmd == nil && len(c.Stmts[0].Redirs) == 1 && c.Stmts[0].Redirs[0].Op == syntax.RdrIn {
		cause := sh.cause(*w, c.Pos(), c.End()) // $(<file)
		sh.contents++
		return cause.Read(sh.text(w, c.Stmts[0].Redirs[0].Word)).String()
	}
	output := sh.capture(w, c.Stmts)
	if !output.IsLoaded() {
		sh.contents++
	}
	return output.String()
}

// capture follows a list in a subshell, and returns what it prints.
func (sh *Shell) capture(w *world, statements []*syntax.Stmt) word.Stream {
	inner := *w
	inner.out = new(output)
	ended := sh.subshell(inner, statements).expected()
	w.rescue = ended.rescue(w.rescue)
	sh.ledger.Assume(w.rescue)
	return ended.printed()
}

// arithmetic follows the substitutions in an expression, and forgets the variables that it sets.
func (sh *Shell) arithmetic(w *world, expression syntax.Node) {
	forget := func(target syntax.ArithmExpr) {
		if name, ok := target.(*syntax.Word); ok && syntax.ValidName(name.Lit()) {
			*w = sh.assign(*w, name.Lit(), scalar(word.Unknown))
		}
	}
	defer sh.leave(sh.frame)
	if !sh.enter() {
		return
	}
	syntax.Walk(expression, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Word:
			sh.text(w, node)
			return false
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				forget(node.X)
			}
		case *syntax.BinaryArithm:
			if op := node.Op.String(); strings.HasSuffix(op, "=") && op != "==" && op != "!=" && op != "<=" && op != ">=" {
				forget(node.X)
			}
		}
		return true
	})
}
