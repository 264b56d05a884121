package lane

import (
	"context"
	"time"

	"github.com/dhfgate/dhf/gate"
)

// An Authorizer asks a person about a call, in a harness's own way.
type Authorizer interface {
	// Authorize is called when approval is all that the call lacks, and never
	// for a preview. It may wait for the answer, which holds for this call
	// alone. An error blocks the call.
	Authorize(ctx context.Context, req *gate.Request) (approved bool, err error)
}

// AuthorizerFunc adapts a function to an [Authorizer].
type AuthorizerFunc func(ctx context.Context, req *gate.Request) (bool, error)

// Authorize calls f.
func (f AuthorizerFunc) Authorize(ctx context.Context, req *gate.Request) (bool, error) {
	return f(ctx, req)
}

// An Approval is a request for a person's consent, and what became of it. It
// counts for one agent session only. Its text is free of credentials, but comes
// from the agent: escape it before you show it.
type Approval struct {
	ID        string    `json:"id"`
	State     State     `json:"state"`
	SessionID string    `json:"session_id"`
	Root      string    `json:"root"`
	Dir       string    `json:"dir"`
	Lane      gate.Lane `json:"lane"`
	// Call is the command that was blocked, or the tool and what it would do.
	Call     string    `json:"call"`
	Subjects []Subject `json:"subjects"`
	// Terms are those on which it was granted.
	Terms     Terms     `json:"terms,omitzero"`
	Requested time.Time `json:"requested"`
	// Expires is when the present state lapses.
	Expires time.Time `json:"expires"`
}

// A State is where an approval stands.
type State string

// The states of an approval.
const (
	Pending State = "pending"
	Granted State = "granted"
	Denied  State = "denied"
	Spent   State = "spent"
)

// A Subject is one thing in a call that needs approval, as resolved: a push to
// this remote and branch, this release command, or this call in the production
// lane. Rewording the rest of the call does not change it.
type Subject struct {
	// Category is that of the effect, and empty if the subject is the whole call.
	Category gate.Category `json:"category,omitempty"`
	// Text describes the subject to a person.
	Text string `json:"text"`
	// Key is a digest of all that identifies the subject, apart from Branch.
	Key string `json:"key"`
	// Branch is the branch that a push changes.
	Branch string `json:"branch,omitempty"`
}

// Terms say how far an approval reaches. The zero value grants a single use
// within 15 minutes.
type Terms struct {
	// For makes the approval last this long, for any number of calls. Approval
	// of a whole call then covers every ordinary call in the lane.
	For time.Duration `json:"for,omitempty"`
	// Branch is a glob that widens a lasting approval of a push to other
	// branches of the same remote.
	Branch string `json:"branch,omitempty"`
}
