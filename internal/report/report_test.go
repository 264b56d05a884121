package report_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/report"
	"github.com/dhfgate/dhf/internal/seeded"
)

const (
	call    = evidence.GuardrailDecision
	hostile = "</script><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\"><!-- {{script}} \x1b]0;x\a \u202e\u009b"
)

func build(t require.TestingT, records ...evidence.Record) *report.Report {
	r, err := report.Build(func(yield func([]byte, error) bool) {
		for i, r := range records {
			_, line, err := r.Link(int64(i), "")
			yield(line, err)
		}
	})
	require.NoError(t, err)
	return r
}

func TestCounts(t *testing.T) {
	r := build(t,
		evidence.Record{Event: call, Decision: evidence.Allow, Gate: "all"},
		evidence.Record{Event: call, Decision: evidence.Allow, Root: "/p", Shadow: []evidence.Finding{{Gate: "plan", Reason: "drift"}}},
		evidence.Record{Event: call, Decision: evidence.Block, Gate: "scope"},
		evidence.Record{Event: call, Decision: evidence.Block, Gate: "tier", Rule: "secret", Reason: "older"},
		evidence.Record{Event: call, Decision: evidence.Block, Gate: "tier", Rule: "secret", Reason: "newer"},
		evidence.Record{Event: evidence.Approval, Decision: evidence.Granted},
		evidence.Record{Event: evidence.VerificationResult, ExitCode: new(1)},
		evidence.Record{Event: evidence.SentBack, Decision: evidence.Block, Gate: "verify"},
		evidence.Record{Event: evidence.UnverifiedStop},
		evidence.Record{Event: evidence.VerificationResult, ExitCode: new(0)},
		evidence.Record{Event: evidence.Handoff},
		evidence.Record{Event: evidence.Handoff, Successor: "next"},
	)
	assert.Equal(t, report.Calls{
		Allowed: 2, Blocked: 3, Granted: 1,
		BlockedBy: []report.Rank{{Gate: "tier", Count: 2}, {Gate: "scope", Count: 1}},
		Findings:  []report.Rank{{Gate: "plan", Count: 1}},
	}, r.Calls)
	assert.Equal(t, report.Stops{ChecksPassed: 1, ChecksFailed: 1, SentBack: 1, Unverified: 1, Handoffs: 2, WithSuccessor: 1}, r.Stops)
	assert.Equal(t, report.Rank{Gate: "tier", Name: "secret", Count: 2, Example: "newer"}, r.Rules[0])
	assert.Equal(t, []report.Rank{{Gate: "plan", Name: "/p", Count: 1, Example: "drift"}}, r.Shadow)
	require.Len(t, r.Rows, 12)
	assert.Equal(t, "handoff", r.Rows[0].Outcome)
}

func TestEachCallIsInTheBarOfItsTime(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		reach := int64(1) << rapid.IntRange(0, 32).Draw(t, "reach")
		var records []evidence.Record
		for _, offset := range rapid.SliceOfN(rapid.Int64Range(0, reach), 1, 50).Draw(t, "offsets") {
			records = append(records, evidence.Record{Event: call, Decision: evidence.Allow, Timestamp: time.Unix(1e9+offset, 0)})
		}
		got := build(t, records...).Timeline
		require.LessOrEqual(t, len(got.Allowed), 96)
		want := make([]int, len(got.Allowed))
		for _, r := range records {
			want[(r.Timestamp.Unix()-got.Start.Unix())/got.SpanSeconds]++
		}
		require.Equal(t, want, got.Allowed)
	})
}

func TestALongLogIsCountedInFullAndListedInPart(t *testing.T) {
	const each = 10_000
	var records []evidence.Record
	for i := range each {
		records = append(records, evidence.Record{Event: call, Decision: evidence.Block, Gate: fmt.Sprint(i)})
	}
	for range each {
		records = append(records, evidence.Record{Event: call, Decision: evidence.Allow})
	}
	r := build(t, records...)
	blocked := 0
	for _, rank := range r.Calls.BlockedBy {
		blocked += rank.Count
	}
	assert.Equal(t, each, blocked)
	assert.Less(t, len(r.Calls.BlockedBy), each)
	assert.Less(t, len(r.Rows), each)
	assert.EqualValues(t, 2*each, r.Rows[0].Seq)
	assert.Equal(t, "block", r.Rows[len(r.Rows)-1].Outcome, "allowed calls do not push out blocks")
}

func TestAReadErrorGivesNoReport(t *testing.T) {
	failure := errors.New("unreadable")
	_, err := report.Build(func(yield func([]byte, error) bool) { yield(nil, failure) })
	assert.ErrorIs(t, err, failure)
}

func hostilePage(t *testing.T) string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, build(t, evidence.Record{
		Event: call, Decision: evidence.Block, Timestamp: time.Now(),
		Gate: hostile, Rule: hostile, Command: hostile, Reason: hostile, SessionID: hostile, Root: hostile, RiskTier: hostile,
		Effects: []gate.Effect{{Category: hostile, Words: hostile}}, Shadow: []evidence.Finding{{Gate: hostile, Reason: hostile}},
	}).WriteHTML(&page))
	return page.String()
}

func TestTextFromTheLogStaysText(t *testing.T) {
	page := hostilePage(t)
	for _, raw := range []string{"<img", "<!--", "\x1b", "\u202e", "\u009b", "://"} {
		assert.NotContains(t, page, raw)
	}
	_, data, _ := strings.Cut(page, `type="application/json">`)
	data, _, _ = strings.Cut(data, "</script>")
	var r report.Report
	require.NoError(t, json.Unmarshal([]byte(data), &r))
	assert.Contains(t, r.Rows[0].Subject, `<!-- {{script}} \x1b]0;x\a \u202e\u009b`)
}

func TestThePageInABrowser(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and a few seconds")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	require.NoError(t, os.WriteFile(path, []byte(hostilePage(t)), 0o600))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir=" + dir, "--dump-dom", "file://" + filepath.ToSlash(path),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium has none for root.
	}
	dom, err := exec.CommandContext(t.Context(), chromium, args...).Output()
	require.NoError(t, err)
	assert.Contains(t, string(dom), "<title>dhf report</title>")
	assert.Contains(t, string(dom), "Blocked and recorded: 1<")
	assert.Contains(t, string(dom), "<code class=\"\">&lt;/script&gt;")
	assert.NotContains(t, string(dom), "<img src=x onerror=\"")
}
