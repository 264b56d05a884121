package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
)

// maxCause bounds the text of an error in a reply, in bytes.
const maxCause = 1000

// An exchange is one event on its way through the guard.
type exchange struct {
	// guard is made only for an event that needs it.
	guard func() (*dhf.Guard, error)
	cli   func() string
}

func newExchange(h Handler) *exchange {
	config := sync.OnceValues(func() (dhf.Config, error) { return hookenv.Config(h.Env, h.Config) })
	return &exchange{
		cli: func() string {
			cfg, _ := config() // Its error is the one that is being reported.
			return shellword.Join(cmp.Or(cfg.CLI, "dhf"))
		},
		guard: sync.OnceValues(func() (*dhf.Guard, error) {
			cfg, err := config()
			if err != nil {
				return nil, err
			}
			guard, err := dhf.New(cfg)
			if guard == nil {
				return nil, err
			}
			return guard, nil // Under a broken policy it blocks, and says why.
		}),
	}
}

// receive returns the event on stdin, and the host in whose form to answer it.
func (x *exchange) receive(ctx context.Context, host Host, stdin io.Reader) (Host, Event, error) {
	data, unread := readPayload(ctx, stdin)
	event, err := await(ctx, func() (Event, error) { return host.Decode(data) })
	if err = cmp.Or(unread, err); event.Kind != Unknown {
		return host, event, err
	}
	// The host that is really there may ignore the form that was asked for.
	if guess, _ := (unknownHost{}).Decode(data); guess.Kind != Unknown && guess.Kind != Other {
		return unknownHost{}, guess, cmp.Or(err, fmt.Errorf("the payload is not one of %s, which the hook's command names", host.Name()))
	}
	return host, event, cmp.Or(err, errors.New("the host's payload names neither an event nor a tool"))
}

// reply returns the answer to event, or to the failure to receive it.
func (x *exchange) reply(ctx context.Context, event Event, err error) (reply Reply) {
	if err == nil && event.Kind != Other && event.Kind != Settings {
		reply, err = await(ctx, func() (Reply, error) { return x.decide(ctx, event) })
	}
	if err == nil {
		return reply
	}
	cause := text.Line(text.Cut(secret.Redact(err.Error()), maxCause))
	switch event.Kind {
	case Stop:
		return Reply{Notice: "dhf could not check this stop, so the work is unverified: " + cause + ". " + x.wayOut(ctx)}
	case Start, Compaction, Other:
		return Reply{Message: reply.Message, Notice: "dhf could not take note of this event: " + cause + ". " + x.wayOut(ctx)}
	case Settings:
		x.refuse(ctx, event.Call, err)
		return Reply{Block: true, Message: "dhf keeps this session's settings as they were: " + cause + "."}
	}
	if message := x.refuse(ctx, event.Call, err); message != "" {
		return Reply{Block: true, Message: message}
	}
	return Reply{Block: true, Message: "dhf blocked this call; none of it ran. [gate=hook risk_tier=high]\n" +
		"The guard failed, and could not record that: " + cause + ".\nTell the person you work for. " + x.wayOut(ctx)}
}

func (x *exchange) decide(ctx context.Context, event Event) (Reply, error) {
	guard, err := x.guard()
	if err != nil {
		return Reply{}, err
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
		outcome := guard.Check(ctx, event.Call)
		return Reply{Block: !outcome.Allowed, Message: outcome.Message}, nil
	}
}

// refuse records a block and returns its message, or "" if the guard cannot.
func (x *exchange) refuse(ctx context.Context, call gate.Call, cause error) string {
	message, _ := await(ctx, func() (string, error) {
		guard, err := x.guard()
		if err != nil {
			return "", err
		}
		return guard.Refuse(context.WithoutCancel(ctx), call, cause).Message, nil
	})
	return message
}

func (x *exchange) wayOut(ctx context.Context) string {
	cli, _ := await(ctx, func() (string, error) { return x.cli(), nil })
	return "`" + cmp.Or(cli, "dhf") + " doctor` names the fix."
}
