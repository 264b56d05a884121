package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/shellword"
	"github.com/dhfgate/dhf/internal/text"
)

// maxCause bounds the text of an error in a reply, in bytes.
const maxCause = 1000

// failed returns the reply to an event that err kept from its answer. A call is
// blocked. Nothing else is, since a stop that is sent back would fail again.
func (x *exchange) failed(ctx context.Context, event Event, partial Reply, err error) Reply {
	if errors.Is(err, context.DeadlineExceeded) && !x.complete.Load() {
		err = fmt.Errorf("the host's payload did not end: %w", err)
	}
	cause := text.Line(text.Cut(secret.Redact(err.Error()), maxCause))
	refuse := func(ctx context.Context, g *dhf.Guard) string { return g.Refuse(ctx, event.Call, err).Message }
	abandon := func(ctx context.Context, g *dhf.Guard) string { return g.Abandon(ctx, event.Session, err).Notice }
	switch event.Kind {
	case Stop:
		if notice := x.record(ctx, abandon); notice != "" {
			return Reply{Notice: notice}
		}
		return Reply{Notice: "dhf could not check this stop, so the work is unverified: " + cause + ". " + x.wayOut(ctx)}
	case Start, Compaction, Other:
		return Reply{Message: partial.Message, Notice: "dhf could not take note of this event: " + cause + ". " + x.wayOut(ctx)}
	case Settings:
		x.record(ctx, refuse)
		return Reply{Block: true, Message: "dhf keeps this session's settings as they were: " + cause + "."}
	}
	if message := x.record(ctx, refuse); message != "" {
		return Reply{Block: true, Message: message}
	}
	return Reply{Block: true, Message: "dhf blocked this call; none of it ran. [gate=hook risk_tier=high]\n" +
		"The guard failed, and could not record that: " + cause + ".\nTell the person you work for. " + x.wayOut(ctx)}
}

// record tells the guard of a failure and returns its message, or "" if that fails too.
func (x *exchange) record(ctx context.Context, tell func(context.Context, *dhf.Guard) string) string {
	message, _ := await(ctx, func() (string, error) {
		guard, err := x.guard()
		if err != nil {
			return "", err
		}
		return tell(context.WithoutCancel(ctx), guard), nil
	})
	return message
}

func (x *exchange) wayOut(ctx context.Context) string {
	cfg, _ := await(ctx, x.config) // Its error may be the one that is being reported.
	return "`" + shellword.Join(cmp.Or(cfg.CLI, "dhf")) + " doctor` names the fix."
}
