package shell

import (
	"cmp"
	"errors"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
)

// A Script is shell text for a new shell.
type Script struct {
	Text string
	// Argv holds $0 and the arguments.
	Argv []string
	// Options are as for the set builtin.
	Options []string
	// Stored means that the text is from a file that the call does not write. It is
	// followed as far as it can be, and the rest is unseen code rather than an error.
	Stored bool
}

// Shell follows a shell that p starts, and returns what it prints.
func (p *Process) Shell(script Script) word.Stream {
	sh := p.sh
	defer func(outer frame) { sh.frame = outer }(sh.frame)
	sh.frame = frame{source: sh.source, stdin: &input{stream: p.Stdin}, level: sh.level + 1, via: p.Via, guest: p.Guest}
	if p.Sweeping {
		sh.swept = sh.swept.with(script.Argv)
	}
	w := p.world()
	for _, name := range []string{traps, aliases, dirStack, exitOnError, unsetIsError, exportAll, positional, scriptName} {
		if w.vars.has(name) {
			w.vars = w.vars.setList(name)
		}
	}
	if len(script.Argv) > 0 {
		w.vars = w.vars.setList(scriptName, script.Argv[0]).setList(positional, script.Argv[1:]...)
	}
	w.vars = setOptions(w.vars, script.Options)
	return p.outcome(sh.script(w, &p.Cause, script, sh.exit))
}

// script follows text on behalf of cause, and then end.
func (sh *Shell) script(w world, cause *ledger.Cause, script Script, end func(worlds) worlds) worlds {
	if word.Bare(script.Text) {
		unseen(cause, script.Text, false)
		return worlds{sh.print(w, cause, word.Text(word.Blur(script.Text))).with(likely)}
	}
	if !script.Stored || sh.via != "" || sh.err != nil {
		return end(sh.evaluate(w, script.Text, false))
	}
	sh.via, sh.floor = cmp.Or(cause.Via, cause.Words), max(0, sh.steps-storedSteps)
	ws := end(sh.evaluate(w, strings.TrimPrefix(script.Text, "\uFEFF"), false))
	if sh.via, sh.floor = "", 0; errors.Is(sh.err, errTooBusy) || errors.Is(sh.err, errTooDeep) {
		sh.err = nil
		cause.Run()
		return worlds{sh.print(w, cause, word.Text(word.Unknown)).with(likely)}
	}
	return ws
}

// evaluate follows text in the shell of w.
func (sh *Shell) evaluate(w world, text string, byEval bool) worlds {
	const bytesParsedPerStep = 16
	if !sh.spend(len(text) / bytesParsedPerStep) {
		return nil
	}
	defer func(outer frame) { sh.frame = outer }(sh.frame)
	src, err := parse(sh.ledger.Context, text)
	sh.source, sh.evaluating = src, byEval
	if err != nil {
		if sh.via == "" && word.Known(text) || errors.Is(err, errTooDeep) {
			sh.fail(err)
		}
		// With unknown parts filled in, or in another shell, it may well parse.
		unseen(&ledger.Cause{Ledger: sh.ledger, Words: "a script that does not parse", Via: sh.via}, text, false)
	}
	return sh.nested(w, src.statements)
}

// unseen records that cause runs text, or a program, that has marks.
func unseen(cause *ledger.Cause, text string, byEval bool) {
	switch {
	case strings.Contains(text, word.Fetched):
		cause.RunFetched()
	case byEval && cause.Via == "" && !strings.Contains(text, word.Setup):
		cause.Add(gate.Effect{
			Category: gate.DynamicExec,
			Detail:   "would evaluate text that cannot be known beforehand",
			Remedy:   "Print the text first, then run it as a command of its own.",
		})
	default:
		cause.Run()
	}
}

// RunUnknown records that p is a program whose name has marks.
func (p *Process) RunUnknown() { unseen(&p.Cause, programName(p.Argv[0]), p.sh.evaluating) }

func (sh *Shell) eval(w world, p *Process) worlds {
	_, args := options(p.Argv[1:], "")
	text := strings.Join(args, " ")
	if word.Bare(text) {
		unseen(&p.Cause, text, true)
		return worlds{w.with(likely)}
	}
	return sh.evaluate(w, text, true)
}

func (sh *Shell) sourceFile(w world, p *Process) worlds {
	if len(p.Argv) < 2 {
		return worlds{w.with(failed)}
	}
	text, stored := p.Load(p.Argv[1])
	if stored && p.IsInstalled(p.Argv[1]) {
		text = word.Unknown // A profile or a version manager, whose doings are not the call's.
	}
	before := w.vars
	if len(p.Argv) > 2 {
		w.vars = w.vars.setList(positional, p.Argv[2:]...)
	}
	w = sh.assign(w, "BASH_SOURCE", scalar(p.Argv[1]))
	return sh.script(w, &p.Cause, Script{Text: text, Stored: stored}, func(ws worlds) worlds { return ws }).each(func(w world) world {
		if w.jump == returning {
			w.jump = running
		}
		if w.vars = w.vars.restore("BASH_SOURCE", before); len(p.Argv) > 2 {
			w.vars = w.vars.restore(positional, before)
		}
		return w
	})
}
