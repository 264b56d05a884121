// Package report sums up evidence in bounded memory, and writes the result as
// one self-contained HTML page.
package report

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/peek"
)

// What a report holds at most, however long the log is.
const (
	maxAllowedRows = 2000
	maxOtherRows   = 4000
	maxRowBytes    = 5 << 20 // for each of the two
	maxRanked      = 12
)

// A Report is all that the page shows. Its texts are safe to print.
type Report struct {
	Version   int       `json:"version"`
	Generated time.Time `json:"generated"`
	// Selection describes the filter that chose the records, if one did.
	Selection string    `json:"selection,omitempty"`
	Records   int       `json:"records"`
	From      time.Time `json:"from,omitzero"`
	To        time.Time `json:"to,omitzero"`

	Calls    Calls    `json:"calls"`
	Stops    Stops    `json:"stops"`
	Timeline Timeline `json:"timeline"`
	// Rules ranks the causes of blocks, and Shadow the findings of shadow gates.
	Rules  []Rank `json:"rules"`
	Shadow []Rank `json:"shadow"`
	// Rows holds the latest records, newest first. Allowed calls have a share of
	// their own, so that they do not push out the rest.
	Rows []Row `json:"rows"`
}

// Calls counts the decisions on tool calls.
type Calls struct {
	Allowed int `json:"allowed"`
	Blocked int `json:"blocked"`
	// BlockedBy and Findings are by gate: refusals that decided, and shadow ones.
	BlockedBy []Rank `json:"blocked_by"`
	Findings  []Rank `json:"findings"`
	Granted   int    `json:"approvals_granted"`
	Denied    int    `json:"approvals_denied"`
}

// Stops counts what became of the agents' work.
type Stops struct {
	ChecksPassed int `json:"checks_passed"`
	ChecksFailed int `json:"checks_failed"`
	SentBack     int `json:"sent_back"`
	Unverified   int `json:"unverified"`
	Handoffs     int `json:"handoffs"`
	// WithSuccessor counts the handoffs that followed a compaction.
	WithSuccessor int `json:"with_successor"`
}

// Build reads the lines of records to their end.
func Build(lines iter.Seq2[[]byte, error]) (*Report, error) {
	b := builder{
		Report:  Report{Version: 1, Generated: time.Now()},
		allowed: latest{limit: maxAllowedRows}, others: latest{limit: maxOtherRows},
	}
	for line, err := range lines {
		if err != nil {
			return nil, err
		}
		b.add(line)
	}
	b.Calls.BlockedBy, b.Calls.Findings = b.gates.top(maxTallied), b.shadowGates.top(maxTallied)
	b.Rules, b.Shadow = b.rules.top(maxRanked), b.findings.top(maxRanked)
	b.Timeline = b.histogram.timeline()
	b.Rows = append(b.allowed.rows(), b.others.rows()...)
	slices.SortFunc(b.Rows, func(a, b Row) int { return cmp.Compare(b.Seq, a.Seq) })
	return &b.Report, nil
}

type builder struct {
	Report
	gates, rules, shadowGates, findings tally
	histogram                           histogram
	allowed, others                     latest
}

func (b *builder) add(line []byte) {
	t, ok := peek.Time(line, "timestamp")
	if !ok {
		return // Such damage is for evidence.Verify to report.
	}
	if b.Records++; b.Records == 1 || t.Before(b.From) {
		b.From = t
	}
	if t.After(b.To) {
		b.To = t
	}
	// Most of a log is calls with nothing to tell, which are not worth decoding.
	if string(peek.Word(line, "event_type")) == string(evidence.GuardrailDecision) &&
		string(peek.Word(line, "decision")) == string(evidence.Allow) && !peek.Has(line, "shadow") {
		b.Calls.Allowed++
		b.histogram.add(t, false)
		b.allowed.add(line)
	} else if r, err := evidence.Parse(line); err == nil {
		b.addRecord(&r)
		b.others.add(line)
	}
}

func (b *builder) addRecord(r *evidence.Record) {
	switch r.Event {
	case evidence.GuardrailDecision:
		b.addCall(r)
	case evidence.Approval:
		count(r.Decision == evidence.Granted, &b.Calls.Granted, &b.Calls.Denied)
	case evidence.VerificationResult:
		count(passed(r), &b.Stops.ChecksPassed, &b.Stops.ChecksFailed)
	case evidence.SentBack:
		b.Stops.SentBack++
	case evidence.UnverifiedStop:
		b.Stops.Unverified++
	case evidence.Handoff:
		if b.Stops.Handoffs++; r.Successor != "" {
			b.Stops.WithSuccessor++
		}
	}
}

func (b *builder) addCall(r *evidence.Record) {
	blocked := r.Decision != evidence.Allow
	count(blocked, &b.Calls.Blocked, &b.Calls.Allowed)
	b.histogram.add(r.Timestamp, blocked)
	if blocked {
		b.gates.add(r.Gate, "", "")
		b.rules.add(r.Gate, r.Rule, r.Reason)
	}
	for _, finding := range r.Shadow {
		b.shadowGates.add(finding.Gate, "", "")
		b.findings.add(finding.Gate, r.Root, finding.Reason)
	}
}

func count(condition bool, yes, no *int) {
	if condition {
		*yes++
	} else {
		*no++
	}
}

// latest keeps the last lines that it was given, as many as its limit and
// maxRowBytes allow.
type latest struct {
	limit, size int
	lines       [][]byte
}

func (l *latest) add(line []byte) {
	l.lines, l.size = append(l.lines, bytes.Clone(line)), l.size+len(line)
	for len(l.lines) > l.limit || l.size > maxRowBytes {
		l.size -= len(l.lines[0])
		l.lines[0], l.lines = nil, l.lines[1:]
	}
}

func (l *latest) rows() []Row {
	rows := make([]Row, 0, len(l.lines))
	for _, line := range l.lines {
		if r, err := evidence.Parse(line); err == nil {
			row := Describe(&r)
			row.Effects = effects(&r)
			rows = append(rows, row)
		}
	}
	return rows
}
