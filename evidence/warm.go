package evidence

import "sync"

// warmUp has other cores do what the first append would wait for: resolving the
// schema, and the encoder's look at the record's type. In a hook process those
// take as long as the decision, which they now overlap. The append itself
// reports any error.
var warmUp = sync.OnceFunc(func() {
	go func() { _, _ = resolve(GuardrailDecision) }()
	go func() { _, _, _ = Record{}.Link(0, "") }()
})
