package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// A destination is where a statement's output is sent.
type destination struct {
	path    string
	appends bool
}

func (d destination) fill(cause *ledger.Cause, content word.Stream) {
	if d.appends {
		cause.Append(d.path, content)
	} else {
		cause.Write(d.path, content)
	}
}

// redirected follows a statement's command under its redirects.
func (sh *Shell) redirected(w world, s *syntax.Stmt) worlds {
	if len(s.Redirs) == 0 {
		return sh.command(w, s.Cmd)
	}
	defer func(stdin *input) { sh.stdin = stdin }(sh.stdin)
	var stdout *destination
	var cause ledger.Cause
	for _, r := range s.Redirs {
		cause = sh.redirectCause(w, s, r)
		if to := sh.redirect(&w, r, &cause); to != nil {
			if stdout != nil {
				stdout.fill(&cause, word.Stream{})
			}
			stdout = to
		}
	}
	if stdout == nil {
		return sh.command(w, s.Cmd)
	}
	if _, simple := s.Cmd.(*syntax.CallExpr); !simple {
		stdout.fill(&cause, word.Stream{}) // The commands inside find the file there.
	}
	outer := w.out
	w.out = new(output)
	ws := sh.command(w, s.Cmd)
	content := append(worlds(nil), ws...).expected().printed()
	stdout.fill(&cause, content)
	return ws.each(func(w world) world {
		if w.out = outer; w.status == succeeded {
			w.status = likely // The file may not open.
		}
		return w
	})
}

// redirectCause quotes a simple command with its redirect, and of any other the redirect alone.
func (sh *Shell) redirectCause(w world, s *syntax.Stmt, r *syntax.Redirect) ledger.Cause {
	call, simple := s.Cmd.(*syntax.CallExpr)
	if !simple || len(call.Args) == 0 {
		return sh.cause(w, r.Pos(), r.Word.End())
	}
	end := r.Word.End()
	if call.End().After(end) {
		end = call.End()
	}
	cause := sh.cause(w, s.Pos(), end)
	cause.Program = programName(call.Args[0].Lit())
	return cause
}

// redirect follows one redirect, and returns where it sends standard output, if it does.
func (sh *Shell) redirect(w *world, r *syntax.Redirect, cause *ledger.Cause) *destination {
	descriptor := ""
	if r.N != nil {
		descriptor = r.N.Value
	}
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		sh.feed(descriptor, word.Text(sh.heredoc(w, r)))
		return nil
	case syntax.WordHdoc:
		sh.feed(descriptor, word.Text(sh.text(w, r.Word)+"\n"))
		return nil
	case syntax.DplIn:
		sh.text(w, r.Word)
		return nil
	}
	var stdout *destination
	for _, target := range sh.fields(w, []*syntax.Word{r.Word}) {
		to := destination{target.text, r.Op == syntax.AppOut || r.Op == syntax.AppAll || r.Op == syntax.RdrInOut}
		if r.Op == syntax.DplOut && strings.Trim(to.path, "0123456789-") == "" {
			to.path = "/dev/stderr"
		}
		if r.Op == syntax.RdrIn || r.Op == syntax.RdrInOut {
			sh.feed(descriptor, cause.Read(to.path))
		}
		switch {
		case r.Op == syntax.RdrIn:
		case stdout == nil && r.Op != syntax.RdrInOut && (descriptor == "" || descriptor == "1"):
			stdout = &to
		default:
			to.fill(cause, word.Text(word.Unknown))
		}
	}
	return stdout
}

func (sh *Shell) feed(descriptor string, content word.Stream) {
	sh.contents++
	if descriptor == "" || descriptor == "0" {
		sh.stdin = &input{stream: content}
	}
}

func (sh *Shell) heredoc(w *world, r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	var body string
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		body = r.Hdoc.Lit()
	} else {
		e := expansion{sh: sh, w: w}
		e.quotedParts(r.Hdoc.Parts, "$`\\")
		body = textOf(e.pieces)
	}
	if r.Op == syntax.DashHdoc {
		var stripped strings.Builder
		for line := range strings.Lines(body) {
			stripped.WriteString(strings.TrimLeft(line, "\t"))
		}
		return stripped.String()
	}
	return body
}
