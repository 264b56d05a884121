package shell

import (
	"slices"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// maxWorlds bounds the possibilities that are kept apart. Past it they are
// merged, and what differs among them becomes unknown.
const maxWorlds = 8

// A world is one state that the shell may be in. It is a small immutable value,
// so a subshell is just a copy, and equal worlds compare equal.
type world struct {
	vars   *vars
	dir    string
	out    *output // nil while the output goes to the agent
	rescue *ledger.Rescue
	status status
	risky  bool // the last command may well fail
	jump   jump
	loops  int // that a break or continue has yet to leave
}

// A status is what is known of how the last command ended.
type status uint8

const (
	succeeded status = iota
	failed
	either // a test that could go both ways
	// likely is the status of a program. Its failure is followed where the text
	// asks about it, but "mkdir d && cd d; ..." is taken to go on in d.
	likely
	unlucky // a program's failure
)

// A jump is why a world skips the commands that follow.
type jump uint8

const (
	running jump = iota
	continuing
	breaking
	returning
	exiting
)

func (w world) with(s status) world {
	w.status, w.risky = s, w.risky && s == unlucky
	return w
}

func statusOf(ok bool) status {
	if ok {
		return succeeded
	}
	return failed
}

// worlds is a set of possibilities.
type worlds []world

// add returns ws with the others, none twice.
func (ws worlds) add(others ...world) worlds {
	for _, w := range others {
		if slices.Contains(ws, w) {
			continue
		}
		alike := -1
		if len(ws) >= maxWorlds {
			alike = slices.IndexFunc(ws, func(o world) bool { return o.jump == w.jump && o.loops == w.loops && o.status == w.status })
		}
		if alike < 0 {
			ws = append(ws, w)
		} else {
			ws[alike] = merge(ws[alike], w)
		}
	}
	return ws
}

// then returns the worlds that follow when next runs in each that is running.
func (ws worlds) then(next func(world) worlds) worlds {
	if len(ws) == 1 && ws[0].jump == running {
		return next(ws[0])
	}
	var after worlds
	for _, w := range ws {
		if w.jump == running {
			after = after.add(next(w)...)
		} else {
			after = after.add(w)
		}
	}
	return after
}

// each returns the worlds as change leaves them.
func (ws worlds) each(change func(world) world) worlds {
	after := ws[:0]
	for _, w := range ws {
		after = after.add(change(w))
	}
	return after
}

// split parts the worlds by whether the last command succeeded. Those that jump are in neither.
func (ws worlds) split() (yes, no, jumping worlds) {
	for _, w := range ws {
		switch {
		case w.jump != running:
			jumping = append(jumping, w)
		case w.status == succeeded:
			yes = yes.add(w)
		case w.status == either:
			yes, no = yes.add(w.with(succeeded)), no.add(w.with(failed))
		case w.status == likely:
			yes, no = yes.add(w.with(succeeded)), no.add(w.with(unlucky))
		default:
			no = no.add(w)
		}
	}
	return yes, no, jumping
}

// expected leaves out the worlds in which a program failed, if there are others to go on in.
// But they cannot count on a rescue or a cd that a failed test or download would skip.
func (ws worlds) expected() worlds {
	if len(ws) <= 1 || !slices.ContainsFunc(ws, func(w world) bool { return w.jump == running && w.status != unlucky }) {
		return ws
	}
	isUnlucky := func(w world) bool { return w.jump == running && w.status == unlucky }
	for f, failure := range ws {
		if !failure.risky || !isUnlucky(failure) {
			continue
		}
		for i, w := range ws {
			ws[i].rescue = w.rescue.Shared(failure.rescue)
		}
		if !slices.ContainsFunc(ws, func(w world) bool { return w.dir == failure.dir && !isUnlucky(w) }) {
			ws[f] = ws[f].with(failed)
		}
	}
	return slices.DeleteFunc(ws, isUnlucky)
}

// rescue returns the rescues that count after a subshell that ended in the worlds.
func (ws worlds) rescue(otherwise *ledger.Rescue) *ledger.Rescue {
	shared, first := otherwise, true
	for _, w := range ws {
		switch {
		case w.status == failed && len(ws) > 1: // As after "|| exit 1", which tells the caller.
		case first:
			shared, first = w.rescue, false
		default:
			shared = shared.Shared(w.rescue)
		}
	}
	return shared
}

// status returns what the worlds have in common.
func (ws worlds) status() status {
	all := likely
	for i, w := range ws {
		switch {
		case w.status == unlucky:
			return likely
		case i == 0:
			all = w.status
		case w.status != all:
			all = either
		}
	}
	return all
}

func merge(a, b world) world {
	a.vars, a.rescue = mergeVars(a.vars, b.vars), a.rescue.Shared(b.rescue)
	if a.dir != b.dir {
		a.dir = word.Unknown
	}
	if a.out != b.out && a.out != nil && b.out != nil {
		a.out = new(output).add(word.Text(word.Blur(a.out.blur, b.out.blur)))
	}
	return a
}
