package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/install"
)

// An exchange is one event on its way through the guard. Its stages run at most
// once and only if needed, for the worker or for whoever has given up on it.
type exchange struct {
	inbox
	complete atomic.Bool // the payload has ended

	received func() (received, error)
	config   func() (dhf.Config, error)
	guard    func() (*dhf.Guard, error)
}

// received is an event, and the host in whose form to answer it.
type received struct {
	Event
	host Host
}

func newExchange(h Handler, host Host, user gate.Session) *exchange {
	x := &exchange{}
	x.received = sync.OnceValues(func() (received, error) {
		r, err := decode(host, x.arrived())
		owner, steered := ownersSession(r, user)
		r.Env, r.Home, r.Lane, r.Phase = owner.Env, owner.Home, owner.Lane, owner.Phase
		if r.ID == "" {
			r.ID = workspaceSession(r.Dir)
		}
		return r, cmp.Or(err, steered)
	})
	x.config = sync.OnceValues(func() (dhf.Config, error) {
		if c, ok := host.(codex); ok && h.Config.CLI == "" {
			h.Config.CLI = c.cli()
		}
		if r, _ := attempt(x.received); r.host != nil { // The worker reports its error.
			h.Env = r.Env
		}
		return hookenv.Config(h.Env, h.Config)
	})
	x.guard = sync.OnceValues(func() (*dhf.Guard, error) { return hookenv.Guard(x.config) })
	return x
}

// ownersSession returns user without the variables that the project has set. If
// there are any, the owner's values are lost, and the event cannot be judged.
func ownersSession(r received, user gate.Session) (gate.Session, error) {
	if r.Kind == Other || r.Kind == Settings {
		return user, nil
	}
	// Gemini CLI sets this variable too.
	err := install.CheckSteering(r.host.Name(), cmp.Or(user.Getenv("CLAUDE_PROJECT_DIR"), r.Dir), user.Home)
	steered, ok := errors.AsType[*install.SteeringError](err)
	if !ok {
		return user, err
	}
	env := slices.DeleteFunc(slices.Clone(user.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(steered.Variables, name)
	})
	return hookenv.Session(env), fmt.Errorf("%w; a person has to remove it there and start a new session", err)
}

func decode(host Host, payload []byte) (received, error) {
	event, err := host.Decode(payload)
	if _, unknown := host.(unknownHost); unknown || event.Kind != Unknown {
		return received{event, host}, err
	}
	// The host that is really there may ignore the form that was asked for.
	if guess := guess(payload); guess.Kind != Unknown && guess.Kind != Other {
		return received{guess, unknownHost{}}, cmp.Or(err, fmt.Errorf("the payload is not one of %s, which the hook's command names", host.Name()))
	}
	return received{event, host}, cmp.Or(err, errors.New("the host's payload names neither an event nor a tool"))
}

// work reads the event and has the guard answer it.
func (x *exchange) work(ctx context.Context, stdin io.Reader) (Reply, error) {
	err := x.fill(stdin)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return Reply{}, err
	}
	x.complete.Store(true)
	event, err := x.received()
	if err != nil || event.Kind == Other || event.Kind == Settings {
		return Reply{}, err
	}
	guard, err := x.guard()
	if err != nil {
		return Reply{}, err
	}
	cfg, _ := x.config() // The guard was made from it.
	if event.Subagent != "" {
		if event.ID, err = topSession(ctx, cfg.StateDir, &event.Call); err != nil {
			return Reply{}, err
		}
	}
	switch event.Kind {
	case Start:
		briefing, err := guard.Start(ctx, event.Session)
		return Reply{Message: briefing}, err
	case Compaction:
		briefing, err := guard.Compacted(ctx, event.Session)
		return Reply{Message: briefing}, err
	case Stop:
		outcome := guard.Stop(ctx, event.Session)
		return Reply{Block: outcome.Return, Message: outcome.Message, Notice: outcome.Notice}, nil
	default:
		return check(ctx, guard, cfg.StateDir, &event.Event), nil
	}
}
