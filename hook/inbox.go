package hook

import (
	"bytes"
	"fmt"
	"io"
	"sync"
)

// maxPayload is the most that a host may send, in bytes.
const maxPayload = 32 << 20

// An inbox holds a payload as it arrives. A read cannot be interrupted, so if
// the payload never ends, another goroutine has to make do with its start.
type inbox struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (b *inbox) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Write(p)
}

// arrived returns what has been read so far.
func (b *inbox) arrived() []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Bytes()
}

// fill reads stdin to its end.
func (b *inbox) fill(stdin io.Reader) error {
	switch n, err := io.Copy(b, io.LimitReader(stdin, maxPayload+1)); {
	case err != nil:
		return fmt.Errorf("read the host's payload: %w", err)
	case n > maxPayload:
		// A host that cannot finish writing may take the hook for failed, and run the call.
		_, _ = io.Copy(io.Discard, stdin)
		return fmt.Errorf("the host's payload is over the limit of %d MiB", maxPayload>>20)
	}
	return nil
}
