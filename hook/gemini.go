package hook

// gemini is Gemini CLI. It has no signal for a compaction: its PreCompress
// event comes before every request to the model.
type gemini struct{}

func (gemini) Name() string { return "gemini" }

func (gemini) Decode(data []byte) (Event, error) {
	return new(payload).decode(data, "BeforeTool", "AfterAgent")
}

func (gemini) Encode(kind Kind, reply Reply) any {
	switch kind {
	case ToolCall:
		return object{"decision": "deny", "reason": reply.Message}
	case Unknown:
		// Every JSON answer that blocks a call also blocks a stop, without end.
		// The command that is installed for stops turns the exit status into a warning.
		return nil
	default:
		return encodeReply(kind, reply)
	}
}
