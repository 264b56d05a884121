package dhf

import (
	"context"
	"slices"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/transition"
)

// Status is where a session and its workspace stand.
type Status struct {
	SessionID string    `json:"session_id"`
	Root      string    `json:"root"`
	Lane      gate.Lane `json:"lane"`

	Phase        gate.Phase        `json:"phase"`
	PhaseSource  gate.Source       `json:"phase_source,omitempty"`
	PhaseExpires time.Time         `json:"phase_expires,omitzero"`
	Capabilities []gate.Capability `json:"capabilities"`
	// Declarations are those in force in any session of the workspace.
	Declarations []phase.Setting `json:"declarations,omitempty"`

	// PolicyError is set, in place of PolicyDigest, if the policy is broken.
	PolicyDigest string `json:"policy_digest,omitempty"`
	PolicyError  string `json:"policy_error,omitempty"`

	Plan PlanStatus `json:"plan"`
	// Approvals are the workspace's pending requests and standing grants.
	Approvals []lane.Approval `json:"approvals,omitempty"`

	// Checks are the shell commands that the policy verifies work with.
	Checks []string `json:"checks,omitempty"`
	// Unverified holds the workspace's unverified stops that no pass has made good.
	Unverified []transition.UnverifiedStop `json:"unverified,omitempty"`
	// Checkpoint is the workspace's latest, if it has one.
	Checkpoint *transition.Checkpoint `json:"checkpoint,omitempty"`
}

// PlanStatus is where the plan governor stands.
type PlanStatus struct {
	// Mode is "shadow" or "enforced".
	Mode string `json:"mode"`
	// ProductionStatus is "no_go" in shadow, where nothing stops drift, and else "go".
	ProductionStatus string   `json:"production_status"`
	Frozen           []string `json:"frozen,omitempty"`
	// Drifts counts the calls that drifted, and Drifted has their first paths.
	Drifts  int      `json:"drifts"`
	Drifted []string `json:"drifted,omitempty"`
}

// Status reports on session s or, if s has no ID, on the one that last started
// in its workspace. It changes nothing, and works under a broken policy.
func (g *Guard) Status(ctx context.Context, s gate.Session) (Status, error) {
	v, err := g.peekLatest(s)
	if err != nil {
		return Status{}, err
	}
	status := Status{
		SessionID: v.ID, Root: v.Root, Lane: v.Lane,
		Phase: v.Phase, PhaseSource: v.Source, PhaseExpires: v.Setting.Expires, Capabilities: []gate.Capability{},
		Plan: PlanStatus{Mode: "shadow", ProductionStatus: "no_go", Frozen: v.Plan(), Drifts: v.Task.Drifts, Drifted: slices.Clone(v.Task.Drift)},
	}
	if p, err := g.policyAt(&v.Session); err != nil {
		status.PolicyError = err.Error()
	} else {
		status.PolicyDigest, status.Capabilities = p.Digest, p.Phases.Grants(v.Phase)
		status.Checks = slices.Clone(p.Verify)
		if p.Scope.EnforcePlan {
			status.Plan.Mode, status.Plan.ProductionStatus = "enforced", "go"
		}
	}
	if status.Declarations, err = g.sessions.Declarations(v.Root); err != nil {
		return Status{}, err
	}
	if status.Unverified, err = g.desk.Unverified(v.Root); err != nil {
		return Status{}, err
	}
	if status.Checkpoint, err = g.desk.Latest(ctx, v.Root); err != nil {
		return Status{}, err
	}
	approvals, err := g.Approvals()
	status.Approvals = slices.DeleteFunc(approvals, func(a lane.Approval) bool {
		return a.Root != v.Root || a.State != lane.Pending && a.State != lane.Granted
	})
	return status, err
}

func (g *Guard) peekLatest(s gate.Session) (*session.View, error) {
	v, err := g.sessions.Peek(s)
	if err != nil || s.ID != "" {
		return v, err
	}
	if s.ID, err = g.sessions.Latest(v.Root); err != nil || s.ID == v.Key {
		return v, err
	}
	return g.sessions.Peek(s)
}
