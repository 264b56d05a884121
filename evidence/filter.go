package evidence

import (
	"bytes"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/peek"
)

// A Filter selects records. Each field that is set must match, so the zero
// value selects all.
type Filter struct {
	SessionID string
	Event     Event
	Decision  Decision
	Gate      string
	RiskTier  gate.Tier
	// Shadow selects the records with a shadow finding. Gate then names the
	// gate of the finding.
	Shadow bool
	// Since is the first instant selected, and Until the first that is not.
	Since, Until time.Time
}

// Match reports whether f selects r.
func (f *Filter) Match(r *Record) bool {
	return matches(f.SessionID, r.SessionID) && matches(f.Event, r.Event) &&
		matches(f.Decision, r.Decision) && matches(f.RiskTier, r.RiskTier) &&
		f.matchGate(r) && f.covers(r.Timestamp)
}

func (f *Filter) covers(t time.Time) bool {
	return !t.Before(f.Since) && (f.Until.IsZero() || t.Before(f.Until))
}

func (f *Filter) matchGate(r *Record) bool {
	if !f.Shadow {
		return matches(f.Gate, r.Gate)
	}
	for _, finding := range r.Shadow {
		if matches(f.Gate, finding.Gate) {
			return true
		}
	}
	return false
}

func matches[S ~string](want, got S) bool { return want == "" || want == got }

// A sieve applies a filter to lines, and decodes as few of them as it can.
type sieve struct {
	Filter
	needles [][]byte
	exact   bool // the needles and the time say all
}

func newSieve(f Filter) *sieve {
	s := &sieve{Filter: f, exact: f.Gate == ""} // "gate" is also a key of findings.
	for key, value := range map[string]string{
		"session_id": f.SessionID, "event_type": string(f.Event), "decision": string(f.Decision),
		"gate": f.Gate, "risk_tier": string(f.RiskTier),
	} {
		if encodedSize(value) > len(value)+len(`""`) {
			s.exact = false
		} else if value != "" {
			s.needles = append(s.needles, []byte(`"`+key+`":"`+value+`"`))
		}
	}
	if f.Shadow {
		s.needles = append(s.needles, []byte(`"shadow":[`))
	}
	return s
}

// pass reports whether the filter matches the record in line.
func (s *sieve) pass(line []byte) bool {
	for _, needle := range s.needles {
		if !bytes.Contains(line, needle) {
			return false
		}
	}
	if !s.Since.IsZero() || !s.Until.IsZero() {
		if t, ok := peek.Time(line, "timestamp"); !ok || !s.covers(t) {
			return false
		}
	}
	if s.exact {
		return true
	}
	r, err := Parse(line)
	return err == nil && s.Match(&r)
}
