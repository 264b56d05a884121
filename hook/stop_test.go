package hook_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/evidence"
)

func TestAStartingAgentIsBriefed(t *testing.T) {
	eachHost(t, func(r *rig, w wire) {
		assert.Contains(r.t, r.text(r.send(w.host, w.start), w.briefing), "dhf declare")
		assert.Empty(r.t, r.records(evidence.Compaction))
	})
}

func TestACompactionIsCounted(t *testing.T) {
	for _, w := range []wire{claudeCode, codex, copilot} {
		r := newRig(t)
		if got := r.send(w.host, w.compaction); w == copilot {
			assert.Zero(t, got)
		} else {
			assert.NotEmpty(t, r.text(got, w.briefing))
		}
		assert.Len(t, r.records(evidence.Compaction), 1, w.host)
	}
}

func TestAnUnverifiedStopComesBackThreeTimes(t *testing.T) {
	eachHost(t, func(r *rig, w wire) {
		assert.Zero(r.t, r.send(w.host, w.stop), "nothing has changed")
		r.edit(w)
		for range 3 {
			assert.Contains(r.t, r.text(r.send(w.host, w.stop), sendBack), "dhf verify")
		}
		notice := `{"systemMessage":"TEXT"}`
		if w == copilot {
			notice = `{"type":"progress","message":"TEXT"}`
		}
		assert.Contains(r.t, r.text(r.send(w.host, w.stop), notice), "unverified")
	})
}

func TestACopilotSubagentJustStops(t *testing.T) {
	r := newRig(t)
	r.edit(copilot)
	assert.Zero(t, r.send("copilot", strings.Replace(copilot.stop, `"s1"`, `"sub","agentId":"sub","parentAgentId":"s1"`, 1)))
}

// edit has the agent change a file.
func (r *rig) edit(w wire) {
	r.t.Helper()
	assert.Zero(r.t, r.send(w.host, w.shell(declare)))
	assert.Zero(r.t, r.send(w.host, w.shell("echo two > app.go")))
	r.Write(map[string]string{"app.go": "two\n"})
}
