package hook

import (
	"context"
	"fmt"
	"time"

	"github.com/dhfgate/dhf/internal/panics"
)

// grace is how long a step may go on after the deadline, to record the block.
const grace = time.Second

// A deadline is the error of having run out of time.
type deadline time.Duration

func (d deadline) Error() string {
	return fmt.Sprintf("the hook's deadline of %s passed", time.Duration(d))
}

func (deadline) Unwrap() error { return context.DeadlineExceeded }

// attempt runs work, and turns a panic into an error.
func attempt[T any](work func() (T, error)) (result T, err error) {
	defer panics.Catch(&err)
	return work()
}

// await returns the result of work, but gives up on it once ctx has been over
// for the time of grace: a system call or a careless gate may never return.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		result, err := attempt(work)
		done <- outcome{result, err}
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
	}
	select {
	case o := <-done:
		return o.result, o.err
	case <-time.After(grace):
		var none T
		return none, context.Cause(ctx)
	}
}
