package phase

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/suggest"
)

// How long an agent's declaration lasts.
const (
	defaultTTL = 8 * time.Hour
	maxTTL     = 24 * time.Hour
)

// A Setting is a phase that somebody chose. The zero value is no choice.
type Setting struct {
	Phase  gate.Phase `json:"phase"`
	Reason string     `json:"reason,omitempty"`
	// Expires is when the choice lapses. Zero means never.
	Expires time.Time `json:"expires,omitzero"`
}

// Active reports whether s is a choice that has not lapsed by now.
func (s Setting) Active(now time.Time) bool {
	return s.Phase != "" && (s.Expires.IsZero() || now.Before(s.Expires))
}

// Resolve returns the phase in force and who chose it: the harness, else the
// owner, else the agent, else nobody. A harness's name that is no phase still
// wins, so that a typo makes the session read-only instead of leaving the
// choice to the agent.
func Resolve(now time.Time, harness gate.Phase, owner, declared Setting) (Setting, gate.Source) {
	switch harness = normal(string(harness)); {
	case harness != "":
		return Setting{Phase: harness}, gate.FromHarness
	case owner.Active(now):
		return owner, gate.FromOwner
	case declared.Active(now):
		return declared, gate.FromAgent
	}
	return Setting{}, ""
}

// Parse returns the phase that name spells, in any letter case.
func Parse(name string) (gate.Phase, error) {
	p := normal(name)
	if !known(p) {
		return "", fmt.Errorf("%.40q is not a phase; %s", name, suggest.Instead(p, All()))
	}
	return p, nil
}

// Declare returns the setting that an agent's declaration makes at the time
// now, or why an agent may not make it.
func Declare(now time.Time, d gate.Declaration) (Setting, error) {
	p, err := Parse(string(d.Phase))
	switch {
	case err != nil:
		return Setting{}, err
	case !declarable(p):
		return Setting{}, fmt.Errorf("only a person can set the %s phase", p)
	case strings.TrimSpace(d.Reason) == "":
		return Setting{}, errors.New("a declaration needs a reason")
	case d.TTL < 0 || d.TTL > maxTTL:
		return Setting{}, fmt.Errorf("a declaration lasts between 0 and %.0f hours, not %s", maxTTL.Hours(), d.TTL)
	}
	return Setting{Phase: p, Reason: d.Reason, Expires: now.Add(cmp.Or(d.TTL, defaultTTL))}, nil
}

func declarable(p gate.Phase) bool { return p != Ship }

func normal(name string) gate.Phase { return gate.Phase(strings.ToLower(strings.TrimSpace(name))) }
