package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dhfgate/dhf/gate"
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
	switch event.Kind {
	case Stop:
		return Reply{Notice: "dhf could not check this stop, so the work is unverified: " + cause + ". " + x.wayOut(ctx)}
	case Start, Compaction, Other:
		return Reply{Message: partial.Message, Notice: "dhf could not take note of this event: " + cause + ". " + x.wayOut(ctx)}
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
	cfg, _ := await(ctx, x.config) // Its error may be the one that is being reported.
	return "`" + shellword.Join(cmp.Or(cfg.CLI, "dhf")) + " doctor` names the fix."
}
