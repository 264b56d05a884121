package gate

// A Decision is one gate's answer. The zero value refuses.
type Decision struct {
	// Allow means that the gate has no objection. It never overrules another gate.
	Allow bool `json:"allow"`
	// Shadow marks an answer that is recorded but not enforced. See [Shadow].
	Shadow bool `json:"shadow,omitempty"`
	// Reason gives the cause, in sentences for the agent to read.
	Reason string `json:"reason,omitempty"`
	// Rule is the id of the policy's rule behind a refusal, if one is.
	Rule string `json:"rule,omitempty"`
	// Remedy tells the agent what to do about a refusal.
	Remedy string `json:"remedy,omitempty"`
	// Retry means that the same call passes this gate once Remedy is followed.
	// Such a remedy is offered only if that holds for every refusal of the call.
	Retry bool `json:"retry,omitempty"`
	// Effect is the effect that caused a refusal, if one did.
	Effect *Effect `json:"-"`
}

// Allow returns a decision with no objection.
func Allow() Decision { return Decision{Allow: true} }

// Block returns a refusal with its cause and the way forward.
func Block(reason, remedy string) Decision { return Decision{Reason: reason, Remedy: remedy} }

// Permits reports whether d lets the call go on.
func (d Decision) Permits() bool { return d.Allow || d.Shadow }

// An Answer is the decision of one named gate of a [Chain].
type Answer struct {
	Gate string `json:"gate"`
	Decision
	// Err is set if the gate failed. The decision is then a refusal that names it.
	Err error `json:"-"`
}

// Answers holds the answer of each gate, in flow order.
type Answers []Answer

// Permit reports whether at least one gate answered and none refused.
func (as Answers) Permit() bool { return len(as) > 0 && len(as.Refusals()) == 0 }

// Refusals returns the enforced refusals. The first one decides.
func (as Answers) Refusals() Answers {
	return as.where(func(a *Answer) bool { return !a.Permits() })
}

// Findings returns the refusals that shadow gates would have made.
func (as Answers) Findings() Answers {
	return as.where(func(a *Answer) bool { return a.Shadow && !a.Allow })
}

func (as Answers) where(keep func(*Answer) bool) Answers {
	var kept Answers
	for i := range as {
		if keep(&as[i]) {
			kept = append(kept, as[i])
		}
	}
	return kept
}
