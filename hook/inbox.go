package hook

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
)

// maxPayload is the most that a host may send, in bytes.
const maxPayload = 32 << 20

// An inbox holds a payload as it arrives. A read cannot be interrupted, so if
// the payload never ends, another goroutine has to make do with its start.
type inbox struct {
	data atomic.Pointer[[]byte]
}

// arrived returns what has been read so far.
func (b *inbox) arrived() []byte {
	if data := b.data.Load(); data != nil {
		return *data
	}
	return nil
}

// fill reads stdin to its end.
func (b *inbox) fill(stdin io.Reader) error {
	for data := make([]byte, 0, 2048); len(data) <= maxPayload; {
		if len(data) == cap(data) {
			data = slices.Grow(data, len(data))
		}
		n, err := stdin.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		b.data.Store(new(slices.Clip(data)))
		if errors.Is(err, io.EOF) && len(data) <= maxPayload {
			return nil
		} else if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("read the host's payload: %w", err)
		}
	}
	// A host that cannot finish writing may take the hook for failed, and run the call.
	_, _ = io.Copy(io.Discard, stdin)
	return fmt.Errorf("the host's payload is over the limit of %d MiB", maxPayload>>20)
}
