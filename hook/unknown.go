package hook

// unknownHost reads just enough of a payload to tell a stop from a call, and
// answers by exit status.
type unknownHost struct{}

func (unknownHost) Name() string           { return "" }
func (unknownHost) Encode(Kind, Reply) any { return nil }

func (unknownHost) Decode(data []byte) (Event, error) {
	var best Event
	for _, host := range []Host{codex{}, gemini{}, copilot{}} {
		event, _ := host.Decode(data) // The unknown name is the fault to report.
		if event.Kind != Unknown && (best.Kind == Unknown || best.Kind == Other) {
			best = event
		}
	}
	return best, nil
}
