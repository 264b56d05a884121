package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

const (
	// maxRounds bounds the rounds of a while loop that are certain to happen.
	maxRounds = 200
	// doubtfulRounds is how often a loop that may stop is followed: the second
	// round sees what the first has set.
	doubtfulRounds = 2
)

// round follows a loop's body once. It returns the worlds that go round again,
// and adds those that leave to done.
func (sh *Shell) round(ws worlds, body func(world) worlds, done *worlds) worlds {
	var again worlds
	for _, w := range ws.then(body).expected() {
		leaves := w.jump != running && (w.jump != continuing || w.loops > 1)
		if w.jump == continuing || w.jump == breaking {
			if w.loops--; w.loops == 0 {
				w.jump = running
			}
		}
		if leaves {
			*done = done.add(w)
		} else {
			again = again.add(w.with(succeeded))
		}
	}
	return again
}

func (sh *Shell) forClause(w world, c *syntax.ForClause) worlds {
	defer func(swept *sweep) { sh.swept = swept }(sh.swept)
	name, items := "", []field{{text: word.Unknown}, {text: word.Unknown}}
	if loop, ok := c.Loop.(*syntax.WordIter); !ok {
		sh.arithmetic(&w, c.Loop)
	} else if name = loop.Name.Value; loop.InPos.IsValid() {
		items = sh.fields(&w, loop.Items)
	} else {
		items = nil
		for _, arg := range w.vars.list(positional) {
			items = append(items, field{text: arg})
		}
	}
	var done worlds
	ws := worlds{w.with(succeeded)}
	for _, item := range items {
		ws = sh.round(ws, func(w world) worlds {
			if name != "" {
				w = sh.assign(w, name, variable{values: []string{item.text}, content: item.content})
			}
			return sh.nested(w, c.Do)
		}, &done)
	}
	return done.add(ws...).each(afterLoop)
}

// afterLoop gives a loop the status of its last command, which was not kept.
func afterLoop(w world) world {
	if w.jump == running {
		w.status = likely
	}
	return w
}

func (sh *Shell) whileClause(w world, c *syntax.WhileClause) worlds {
	var done worlds
	ws := worlds{w.with(succeeded)}
	for rounds, doubts := 0, 0; len(ws) > 0 && doubts < doubtfulRounds && rounds < maxRounds; rounds++ {
		var entering worlds
		left, unread := len(done), sh.stdin.unread()
		for _, w := range ws {
			yes, no, jumping := sh.condition(w, c.Cond)
			if c.Until {
				yes, no = no, yes
			}
			entering = entering.add(yes...)
			done = done.add(jumping...).add(no.each(func(w world) world { return w.with(succeeded) })...)
		}
		again := sh.round(entering, func(w world) worlds { return sh.nested(w, c.Do) }, &done)
		if unread == sh.stdin.unread() {
			if slices.Equal(again, ws) {
				break
			} else if len(done) > left || len(done) >= maxWorlds {
				doubts++
			}
		}
		ws = again
	}
	return done.add(ws...).each(afterLoop)
}
