package hook

import (
	"context"
	"fmt"
	"io"
	"time"
)

// maxPayload is the most that a host may send, in bytes.
const maxPayload = 32 << 20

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
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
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

// readPayload returns what stdin holds. With an error, such as the end of ctx
// before the end of stdin, it returns what has arrived.
func readPayload(ctx context.Context, stdin io.Reader) ([]byte, error) {
	// Reading a file cannot be interrupted, but reading a pipe from it can.
	pipe, feed := io.Pipe()
	go func() {
		_, err := io.Copy(feed, struct{ io.Reader }{stdin}) // Hiding WriteTo spares its system calls.
		feed.CloseWithError(err)
	}()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(context.Cause(ctx)) })()

	data, err := io.ReadAll(io.LimitReader(pipe, maxPayload+1))
	switch {
	case err != nil:
		return data, fmt.Errorf("the host's payload did not end: %w", err)
	case len(data) > maxPayload:
		// A host that cannot finish writing may take the hook for failed, and run the call.
		_, _ = io.Copy(io.Discard, pipe)
		return data[:maxPayload], fmt.Errorf("the host's payload is over the limit of %d MiB", maxPayload>>20)
	}
	return data, nil
}
