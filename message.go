package dhf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/text"
)

// maxSentence bounds what one gate can add to a message, in bytes.
const maxSentence = 2000

// message explains a block: a heading, each cause, and the remedies.
func (j *judgement) message() string {
	refusals := j.answers.Refusals()
	lines := []string{"dhf blocked this call; none of it ran. [" + j.labels(refusals) + "]", refusals[0].Reason}
	for i, refusal := range refusals[1:] {
		reason := refusal.Reason
		described := slices.ContainsFunc(refusals[:i+1], func(a gate.Answer) bool { return a.Effect == refusal.Effect })
		if refusal.Effect != nil && described {
			reason = strings.TrimSpace(strings.TrimPrefix(reason, refusal.Effect.String()))
		}
		if reason == "" {
			lines = append(lines, fmt.Sprintf("The %s gate also refuses it.", refusal.Gate))
		} else {
			lines = append(lines, fmt.Sprintf("The %s gate also refuses: %s", refusal.Gate, reason))
		}
	}
	lines = append(lines, remedies(refusals)...)
	for i, line := range lines {
		lines[i] = text.Line(text.Cut(secret.Redact(line), maxSentence))
	}
	return strings.Join(lines, "\n")
}

func (j *judgement) labels(refusals gate.Answers) string {
	labels := fmt.Sprintf("gate=%s risk_tier=%s", refusals[0].Gate, j.tier())
	// Of the effects that were refused, the heading names the gravest.
	var cause *gate.Effect
	for _, refusal := range refusals {
		if e := refusal.Effect; e != nil && (cause == nil || e.Rating.Tier == gate.High && cause.Rating.Tier != gate.High) {
			cause = e
		}
	}
	if cause == nil {
		return labels
	}
	labels += " category=" + string(cause.Category)
	if cause.Changes() && cause.Zone != "" && cause.Zone != gate.Governed {
		labels += " zone=" + string(cause.Zone)
	}
	return labels
}

// tier returns the call's tier. A call that the guard failed on has not been
// shown to be anything less than high.
func (j *judgement) tier() gate.Tier {
	if len(j.req.Effects) == 0 && j.answers[0].Err != nil {
		return gate.High
	}
	return j.req.Tier()
}

// remedies returns only remedies that work together: it is no use to declare a
// phase or wait for approval if another gate refuses the call regardless.
func remedies(refusals gate.Answers) []string {
	retry := canRetry(refusals)
	var lines []string
	for _, refusal := range refusals {
		if refusal.Retry == retry && refusal.Remedy != "" && !slices.Contains(lines, refusal.Remedy) {
			lines = append(lines, refusal.Remedy)
		}
	}
	if len(lines) == 0 {
		return []string{"Find another way, or ask the person you work for."}
	}
	return lines
}

// canRetry reports whether the same call passes once every remedy is followed.
func canRetry(refusals gate.Answers) bool {
	return !slices.ContainsFunc(refusals, func(a gate.Answer) bool { return !a.Retry })
}
