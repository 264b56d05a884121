package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// A source is parsed shell text.
type source struct {
	text       string
	statements []*syntax.Stmt
	heredocs   []span // their bodies, in order
}

type span struct{ from, to uint }

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// parse reads text. With an error, it still returns the statements before the
// fault, which a shell would run.
func parse(ctx context.Context, text string) (*source, error) {
	parser := parsers.Get().(*syntax.Parser) //nolint:forcetypeassert // The pool holds nothing else.
	src := &source{text: text}
	var err error
	for statement, fault := range parser.StmtsSeq(&waryReader{ctx: ctx, text: text}) {
		if err = cmp.Or(err, fault); err == nil {
			src.statements = append(src.statements, statement)
		}
	}
	switch {
	case err == nil:
		parsers.Put(parser)
	case errors.Is(err, errTooDeep) || ctx.Err() != nil:
		return &source{}, err
	default:
		err = fmt.Errorf("the command does not parse: %w", err)
	}
	if strings.Contains(text, "<<") {
		src.findHeredocs()
	}
	return src, err
}

// A waryReader stops a parser that has run out of time or recursed too deeply.
// The parser has no limit of its own, and a stack overflow cannot be recovered.
type waryReader struct {
	ctx  context.Context //nolint:containedctx // It lives for one parse.
	text string
	at   int
}

func (r *waryReader) Read(buffer []byte) (int, error) {
	// One level of nesting takes the parser, or the walk, at most about 20 frames.
	const maxFrames = 60 * MaxDepth
	if r.at > 0 && r.at < len(r.text) {
		if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
			return 0, errTooDeep
		}
		if r.ctx.Err() != nil {
			return 0, fmt.Errorf("parsing the command: %w", context.Cause(r.ctx))
		}
	}
	n, err := strings.NewReader(r.text[r.at:]).Read(buffer)
	r.at += n
	return n, err
}

func (s *source) findHeredocs() {
	for _, statement := range s.statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			if r, ok := node.(*syntax.Redirect); ok && r.Hdoc != nil && len(r.Hdoc.Parts) > 0 {
				s.heredocs = append(s.heredocs, span{r.Hdoc.Pos().Offset(), r.Hdoc.End().Offset()})
				return false
			}
			return true
		})
	}
	slices.SortFunc(s.heredocs, func(a, b span) int { return cmp.Compare(a.from, b.from) })
}

// of returns the text of a node, without heredoc bodies.
func (s *source) of(node syntax.Node) string {
	return s.between(node.Pos().Offset(), node.End().Offset())
}

// between returns the text between two offsets, without heredoc bodies.
func (s *source) between(from, to uint) string {
	to = min(to, uint(len(s.text)))
	from = min(from, to)
	first, _ := slices.BinarySearchFunc(s.heredocs, from, func(body span, from uint) int { return cmp.Compare(body.from, from) })
	var kept string
	if first < len(s.heredocs) && s.heredocs[first].from < to {
		var text strings.Builder
		for _, body := range s.heredocs[first:] {
			if body.from >= to {
				break
			}
			text.WriteString(s.text[from:max(from, body.from)])
			text.WriteString("…")
			from = max(from, min(body.to, to))
		}
		kept = text.String()
	}
	return kept + s.text[from:to]
}
