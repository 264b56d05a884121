package evidence

import "sync"

// Preload has other cores do what the first [Append] would wait for: resolving
// the schema, and the encoder's look at the record's type. It returns at once,
// and the append reports any error.
//
// [NewFile] calls it. In a process that lives for one decision, that work takes
// as long as all the rest, so such a process does well to call it first thing.
func Preload() { preload() }

var preload = sync.OnceFunc(func() {
	go func() { _, _ = resolve(GuardrailDecision) }()
	go func() { _, _, _ = Record{}.Link(0, "") }()
})
