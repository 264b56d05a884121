package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/text"
)

// A Row is a record as people read it, on the page or a terminal. Each of its
// texts is one line in which nothing can act on either.
type Row struct {
	Seq  int64     `json:"seq"`
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Outcome is a word for what happened: the decision on a call, or the event.
	Outcome string `json:"outcome"`
	Tier    string `json:"tier,omitempty"`
	Gate    string `json:"gate,omitempty"`
	Rule    string `json:"rule,omitempty"`
	// Subject is what it happened to, such as the command.
	Subject string   `json:"subject"`
	Reason  string   `json:"reason,omitempty"`
	Shadow  []string `json:"shadow,omitempty"`
	Effects []string `json:"effects,omitempty"`

	Session   string `json:"session,omitempty"`
	Root      string `json:"root,omitempty"`
	Lane      string `json:"lane,omitempty"`
	Phase     string `json:"phase,omitempty"`
	Approval  string `json:"approval,omitempty"`
	Truncated bool   `json:"truncated,omitempty"`
}

// Describe returns the row for r, without its effects.
func Describe(r *evidence.Record) Row {
	outcome, subject := headline(r)
	row := Row{
		Seq: r.Seq, ID: r.ID, Time: r.Timestamp, Outcome: outcome, Tier: string(r.RiskTier), Subject: cmp.Or(subject, r.Reason),
		Session: r.SessionID, Root: cmp.Or(r.Root, r.Cwd), Lane: string(r.Lane), Phase: string(r.Phase),
		Approval: r.ApprovalID, Truncated: r.Truncated,
	}
	if r.Decision != evidence.Allow {
		row.Gate, row.Rule = r.Gate, r.Rule
		if subject != "" {
			row.Reason = r.Reason
		}
	}
	if r.Event == evidence.VerificationResult && !passed(r) {
		row.Reason = cmp.Or(r.Output, r.Reason)
	}
	for _, s := range [...]*string{
		&row.ID, &row.Outcome, &row.Tier, &row.Gate, &row.Rule, &row.Subject, &row.Reason,
		&row.Session, &row.Root, &row.Lane, &row.Phase, &row.Approval,
	} {
		*s = text.Line(*s)
	}
	for _, finding := range r.Shadow {
		row.Shadow = append(row.Shadow, text.Line(finding.Gate+": "+finding.Reason))
	}
	return row
}

// headline returns an outcome and a subject. An empty subject stands for the reason.
func headline(r *evidence.Record) (outcome, subject string) {
	switch r.Event {
	case evidence.GuardrailDecision:
		return string(r.Decision), cmp.Or(r.Command, toolCall(r))
	case evidence.Approval:
		return string(r.Decision), r.Command
	case evidence.Declaration:
		if len(r.Plan) > 0 {
			return "plan", strings.Join(r.Plan, " ")
		}
		return "declare", string(r.Phase)
	case evidence.VerificationResult:
		if passed(r) {
			return "passed", r.Command
		}
		return "failed", r.Command
	case evidence.SentBack:
		return "sent back", ""
	case evidence.UnverifiedStop:
		return "unverified", ""
	case evidence.Compaction:
		return "compacted", fmt.Sprintf("compaction %d of this session", r.Compactions)
	case evidence.Handoff, evidence.Resume:
		subject = "checkpoint " + r.Checkpoint
		if r.Successor != "" {
			subject += ", successor " + r.Successor
		}
		if r.NextTask != "" {
			subject += "; next: " + r.NextTask
		}
		return string(r.Event), subject
	}
	return strings.TrimPrefix(string(r.Event), "log_"), ""
}

// toolCall names a tool that is no shell, with its first target.
func toolCall(r *evidence.Record) string {
	for i := range r.Effects {
		if target := cmp.Or(r.Effects[i].Path, r.Effects[i].Remote); target != "" {
			return r.ToolName + " " + target
		}
	}
	return r.ToolName
}

func passed(r *evidence.Record) bool {
	return r.ExitCode != nil && *r.ExitCode == 0
}

func effects(r *evidence.Record) []string {
	const most = 8
	var lines []string
	for i := range r.Effects[:min(len(r.Effects), most)] {
		e := &r.Effects[i]
		lines = append(lines, text.Line(string(e.Category))+": "+e.String())
	}
	if more := len(r.Effects) - most; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}
