package hook

import "cmp"

type codex struct{}

func (codex) Name() string { return "codex" }

func (codex) Decode(data []byte) (Event, error) {
	var p payload
	malformed := unmarshal(data, &p)
	event, err := p.event("PreToolUse", "Stop")
	return event, cmp.Or(malformed, err)
}

func (codex) Encode(kind Kind, reply Reply) any { return encodeReply(kind, reply) }
