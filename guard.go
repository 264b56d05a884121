package dhf

import (
	"fmt"
	"path/filepath"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/approval"
	"github.com/dhfgate/dhf/internal/handoff"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/session"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
	"github.com/dhfgate/dhf/tier"
)

// A Guard judges tool calls. It is safe for concurrent use, and one serves any
// number of sessions and workspaces.
type Guard struct {
	cfg Config
	// cli is cfg.CLI as a shell word, and hasCLI means that it is no mere default.
	cli    string
	hasCLI bool
	chain  gate.Chain

	// policies is the default policy alone if the owner's gave policyErr.
	policies  *policy.Set
	policyErr error

	sessions  *session.Store
	approvals *approval.Ledger
	desk      *handoff.Desk
}

// New returns a guard. If the owner's policy is broken, it returns the error
// together with a guard that blocks and records every call, for callers that
// have to keep answering, as a hook does. With any other error the guard is nil.
func New(cfg Config) (*Guard, error) {
	stock := cfg.Evidence == nil && cfg.Transitions == nil && cfg.StopGates == nil && cfg.Logger == nil
	hasCLI := cfg.CLI != ""
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	g := &Guard{cfg: cfg, cli: shellword.Join(cfg.CLI), hasCLI: hasCLI, chain: callChain(), approvals: approval.NewLedger(cfg.StateDir)}
	g.desk, err = handoff.New(handoff.Config{
		StateDir: cfg.StateDir, Store: cfg.Transitions, Gates: cfg.StopGates, VerifyWith: cfg.VerifyWith,
		Record: g.record, Stock: stock, HasCLI: hasCLI,
	})
	if err != nil {
		return nil, fmt.Errorf("dhf: Config.StopGates: %w", err)
	}
	g.sessions = session.NewStore(cfg.StateDir, g.approvals, g.desk)
	if cfg.Gates != nil {
		g.chain = cfg.Gates(g.chain)
	}
	if err := g.chain.Err(); err != nil {
		return nil, fmt.Errorf("dhf: Config.Gates: %w", err)
	}

	source := policy.Source{Text: cfg.Policy, File: cfg.PolicyFile}
	if cfg.StateDir != "" {
		source.CacheDir = filepath.Join(cfg.StateDir, "cache")
	}
	if g.policies, g.policyErr = policy.Load(source, cfg.Tools); g.policyErr != nil {
		if g.policies, err = policy.Load(policy.Source{}, cfg.Tools); err != nil {
			return nil, fmt.Errorf("dhf: Config.Tools: %w", err)
		}
	}
	return g, g.policyErr
}

// Evidence returns the store that holds the guard's records.
func (g *Guard) Evidence() evidence.Store { return g.cfg.Evidence }

func callChain() gate.Chain {
	return gate.Chain{}.
		Add(lane.Name, lane.Gate()).
		Add(phase.Name, phase.Gate()).
		Add(phase.CapabilityName, phase.CapabilityGate()).
		Add(scope.Name, scope.Gate()).
		Add(scope.PlanName, scope.PlanGate()).
		Add(tier.Name, tier.Gate())
}
