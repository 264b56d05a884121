package dhf

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/dhfgate/dhf/evidence"
)

// recordGrace is the time given to record a call whose own time has run out.
const recordGrace = time.Second

// outlast returns ctx, or a brief successor if it has ended.
func outlast(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx.Err() == nil {
		return ctx, func() {}
	}
	return context.WithTimeout(context.WithoutCancel(ctx), recordGrace)
}

// record returns the evidence of the decision.
func (j *judgement) record() evidence.Record {
	r := evidence.NewRecord(evidence.GuardrailDecision, &j.req.Session)
	r.Decision, r.Gate, r.Reason = evidence.Allow, "all", "No gate objects."
	r.RiskTier, r.PolicyDigest = j.tier(), j.policyDigest
	r.ToolName, r.Command, r.Effects = j.req.Tool, j.summary, j.req.Effects
	r.ApprovalID = cmp.Or(j.opened, strings.Join(j.spent, " "))
	if refusals := j.answers.Refusals(); len(refusals) > 0 {
		r.Decision, r.Gate, r.Rule, r.Reason = evidence.Block, refusals[0].Gate, refusals[0].Rule, refusals[0].Reason
	}
	r.Shadow = evidence.Findings(j.answers)
	return r
}

// record stores r, and tells the logger what was stored, which is redacted.
func (g *Guard) record(ctx context.Context, r evidence.Record) error {
	stored, err := evidence.Append(ctx, g.cfg.Evidence, r)
	switch logger := g.cfg.Logger; {
	case logger == nil:
	case err != nil:
		logger.LogAttrs(ctx, slog.LevelError, "evidence lost", slog.String("event_type", string(r.Event)), slog.Any("error", err))
	default:
		logRecord(ctx, logger, &stored)
	}
	return err
}

func logRecord(ctx context.Context, logger *slog.Logger, r *evidence.Record) {
	level := slog.LevelInfo
	if r.Decision == evidence.Block {
		level = slog.LevelWarn
	}
	var attrs []slog.Attr
	for _, field := range [][2]string{
		{"id", r.ID}, {"session_id", r.SessionID}, {"phase", string(r.Phase)}, {"decision", string(r.Decision)}, {"gate", r.Gate},
		{"risk_tier", string(r.RiskTier)}, {"tool_name", r.ToolName}, {"command", r.Command}, {"reason", r.Reason},
	} {
		if field[1] != "" {
			attrs = append(attrs, slog.String(field[0], field[1]))
		}
	}
	for _, finding := range r.Shadow {
		attrs = append(attrs, slog.String("shadow."+finding.Gate, finding.Reason))
	}
	logger.LogAttrs(ctx, level, string(r.Event), attrs...)
}
