package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

const (
	// maxTrimmed bounds the values on which patterns are tried at every position.
	maxTrimmed = 512
	// harmlessPrefix is how much of a token tells its kind, and no more.
	harmlessPrefix = 10
)

// parameter adds the expansion of $name or ${...}.
func (e *expansion) parameter(p *syntax.ParamExp, kind pieceKind) {
	defer e.sh.leave(e.sh.frame)
	if !e.sh.enter() || p.Param == nil {
		e.add(word.Unknown, quoted)
		return
	}
	v, isList := e.subject(p)
	if v.content {
		e.sh.contents++
	}
	if p.Exp != nil && e.alternative(p, v, kind) {
		return
	}
	values := v.values
	switch {
	case p.Length && word.Known(strings.Join(values, "")):
		count := len(v.first())
		if isList {
			count = len(values)
		}
		values, isList = []string{strconv.Itoa(count)}, false
	case p.Length:
		values = []string{word.Unknown}
	case p.Slice != nil || p.Repl != nil || p.Exp != nil:
		values = e.transform(p, values, isList)
	}
	if !isList {
		e.add(strings.Join(values, " "), kind)
		return
	}
	for i, value := range values {
		if i > 0 {
			e.add(" ", boundary)
		}
		e.add(value, kind)
	}
}

// subject returns what a parameter names, and whether each value is a field of its own.
func (e *expansion) subject(p *syntax.ParamExp) (variable, bool) {
	name, args := p.Param.Value, e.w.vars.list(positional)
	if n, err := strconv.Atoi(name); err == nil {
		if n == 0 {
			return scalar(word.At(e.w.vars.list(scriptName), 0, "bash")), false
		}
		return item(args, n-1), false
	}
	switch name {
	case "@", "*":
		return variable{values: args, unset: len(args) == 0}, name == "@" || p.Length
	case "#":
		if word.Known(strings.Join(args, "")) {
			return scalar(strconv.Itoa(len(args))), false
		}
		return scalar(word.Unknown), false
	case "?", "$", "!", "-", "_":
		return scalar(word.Unknown), false
	}
	v := e.sh.lookup(*e.w, name)
	if p.Excl && p.Index != nil && !v.unset && !slices.ContainsFunc(v.values, word.Bare) {
		return variable{values: v.indices()}, true
	} else if p.Excl {
		if p.Index != nil || p.Names != 0 || !syntax.ValidName(v.first()) {
			return scalar(word.Unknown), false
		}
		v = e.sh.lookup(*e.w, v.first())
	}
	index := "0"
	if p.Index != nil {
		index = e.sh.subscript(e.w, p.Index)
	}
	if at := slices.Index(v.keys, index); at >= 0 && word.Known(index) {
		v.values = v.values[at : at+1]
		return v, false
	} else if syntax.ValidName(index) { // As in ${list[i]}.
		index = e.sh.lookup(*e.w, index).first()
	}
	switch n, err := strconv.Atoi(index); {
	case index == "@" || index == "*":
		return v, index == "@" || p.Length
	case err != nil || v.keys != nil:
		v.values = []string{word.Blur(v.values...)}
	case n != 0 || len(v.values) > 1:
		v.values = item(v.values, n).values
	}
	return v, false
}

// item returns one of a list's values. After one that is unknown, and so may be many, all are.
func item(values []string, i int) variable {
	switch {
	case i >= 0 && i < len(values):
		return scalar(values[i])
	case i < 0 || slices.ContainsFunc(values, word.Bare):
		return scalar(word.Blur(values...))
	}
	return variable{unset: true}
}

// alternative follows ${name:-word} and its like, and reports whether it has added all there is to add.
func (e *expansion) alternative(p *syntax.ParamExp, v variable, kind pieceKind) bool {
	op := p.Exp.Op.String()
	missing := v.unset || op[0] == ':' && strings.Join(v.values, "") == ""
	switch strings.TrimPrefix(op, ":") {
	case "-":
		if missing && strings.Contains(v.first(), word.Token) {
			e.add(v.first(), kind) // The agent's shell may have it, though the hook does not.
		}
		if missing {
			e.operand(p.Exp.Word, kind)
		}
		return missing
	case "=":
		if missing {
			value := e.sh.text(e.w, p.Exp.Word)
			*e.w = e.sh.assign(*e.w, p.Param.Value, scalar(value))
			e.add(value, kind)
		}
		return missing
	case "+":
		if e.add("", kind); !missing {
			e.operand(p.Exp.Word, kind)
		}
		return true
	case "?":
		if missing {
			e.add(word.Blur(v.values...), kind)
		}
		return missing
	}
	return false
}

func (e *expansion) operand(w *syntax.Word, kind pieceKind) {
	if kind == quoted || w == nil {
		e.add(e.sh.text(e.w, w), kind)
	} else {
		e.parts(w.Parts, kind)
	}
}

// transform follows slices, replacements, trimming and changes of case.
func (e *expansion) transform(p *syntax.ParamExp, values []string, isList bool) []string {
	var change func(string) string
	switch {
	case p.Slice != nil:
		offset, length := e.number(p.Slice.Offset, 0), e.number(p.Slice.Length, word.MaxLength)
		if p.Param.Value == "@" {
			offset--
		}
		if offset >= 0 && length >= 0 && isList {
			return values[min(offset, len(values)):min(offset+length, len(values))]
		}
		change = func(s string) string { return substring(s, offset, length) }
	case p.Repl != nil:
		from, to := e.sh.pattern(e.w, p.Repl.Orig), e.sh.text(e.w, p.Repl.With)
		change = func(s string) string { return replace(s, from, to, p.Repl.All) }
	default:
		pattern := e.sh.pattern(e.w, p.Exp.Word)
		change = func(s string) string { return trim(s, p.Exp.Op, pattern) }
	}
	changed := make([]string, len(values))
	for i, value := range values {
		changed[i] = change(value)
	}
	return changed
}

// number returns the value of a plain number, or -1.
func (e *expansion) number(expression syntax.ArithmExpr, otherwise int) int {
	if expression == nil {
		return otherwise
	}
	if w, ok := expression.(*syntax.Word); !ok {
		e.sh.arithmetic(e.w, expression)
	} else if n, err := strconv.Atoi(e.sh.text(e.w, w)); err == nil {
		return min(n, word.MaxLength)
	}
	return -1
}

func substring(s string, offset, length int) string {
	switch {
	case offset >= 0 && length >= 0 && word.Known(s):
		return s[min(offset, len(s)):min(offset+length, len(s))]
	case offset == 0 && length >= 0 && length <= harmlessPrefix:
		return word.Unknown
	}
	return word.Blur(s)
}

func replace(s, pattern, to string, all bool) string {
	from := word.Unescape(pattern, "")
	switch {
	case from == "":
		return s
	case !word.Known(from) || word.IsPattern(pattern) || from[0] == '#' || from[0] == '%' || len(s)*len(to) > word.MaxLength:
		return word.Blur(s, to)
	case all:
		return strings.ReplaceAll(s, from, to)
	}
	return strings.Replace(s, from, to, 1)
}

func trim(s string, op syntax.ParExpOperator, pattern string) string {
	fromEnd := op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix
	longest := op == syntax.RemLargePrefix || op == syntax.RemLargeSuffix
	switch {
	case op == syntax.UpperAll:
		return strings.ToUpper(s)
	case op == syntax.LowerAll:
		return strings.ToLower(s)
	case strings.ContainsAny(op.String(), "-=?"): // It was set, so it stands.
		return s
	case fromEnd && !word.Known(s) && !strings.Contains(pattern, "/"):
		return word.Prefix(s) + word.Blur(s) // It stays in its folder.
	case !fromEnd && !strings.HasPrefix(op.String(), "#"), !word.Known(s + pattern), len(s)+len(pattern) > maxTrimmed:
		return word.Blur(s)
	}
	for i := range len(s) + 1 {
		if longest {
			i = len(s) - i
		}
		if fromEnd && word.Match(pattern, s[len(s)-i:]) {
			return s[:len(s)-i]
		} else if !fromEnd && word.Match(pattern, s[:i]) {
			return s[i:]
		}
	}
	return s
}
