package shell

import (
	"slices"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// An output is what has been printed into a pipe, a file or a substitution.
type output struct {
	before *output
	last   word.Stream
	blur   string // of all of it
}

func (o *output) add(text word.Stream) *output {
	return &output{o, text, word.Blur(o.blur, text.Peek())}
}

func (o *output) stream() word.Stream {
	var streams []word.Stream
	for ; o != nil && o.before != nil; o = o.before {
		streams = append(streams, o.last)
	}
	slices.Reverse(streams)
	return word.Concat(streams...)
}

// printed returns the output that the worlds agree on.
func (ws worlds) printed() word.Stream {
	var all word.Stream
	for i, w := range ws {
		if text := w.out.stream(); i == 0 {
			all = text
		} else if w.out != ws[0].out && text.String() != all.String() {
			all = word.Text(word.Blur(all.Peek(), text.Peek()))
		}
	}
	return all
}

// print returns w after cause has printed text.
func (sh *Shell) print(w world, cause *ledger.Cause, text word.Stream) world {
	if w.out == nil {
		cause.Print(text)
	} else if text.Peek() != "" {
		w.out = w.out.add(text)
	}
	return w
}
