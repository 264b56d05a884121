package hook

// unknownHost stands in for a host whose form is not known. It answers by exit status.
type unknownHost struct {
	// err says why it is not known.
	err error
}

func (unknownHost) Name() string                           { return "" }
func (u unknownHost) Decode(payload []byte) (Event, error) { return guess(payload), u.err }
func (unknownHost) Encode(Kind, Reply) any                 { return nil }

// guess reads enough of any built-in host's payload to tell a stop from a call.
func guess(payload []byte) Event {
	var best Event
	for _, host := range []Host{codex{}, gemini{}, copilot{}} {
		event, _ := host.Decode(payload) // The caller has a fault to report already.
		if event.Kind != Unknown && (best.Kind == Unknown || best.Kind == Other) {
			best = event
		}
	}
	return best
}
