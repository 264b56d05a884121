package conventions_test

import (
	"testing"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
)

// These are the manual's excerpts that no example holds. They compile, and never run.

func _(changelogGate gate.Gate) dhf.Config {
	return dhf.Config{StopGates: func(c gate.Chain) gate.Chain { return c.Add("changelog", changelogGate) }}
}

func _(t *testing.T) { //nolint:thelper // The manual shows a test.
	guard, err := dhf.New(dhf.Config{PolicyFile: "policy.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := guard.Try(t.Context(), dhf.Case{Command: "git push origin fix/login", Want: dhf.Allow}); err != nil {
		t.Error(err)
	}
}
