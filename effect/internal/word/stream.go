package word

import (
	"strings"
	"sync"
)

// MaxLength is the longest text that is tracked, in bytes. What grows longer is unknown.
const MaxLength = 1 << 20

// A Stream is what flows through a pipe or fills a file. Few calls depend on
// what a file holds, so a stream reads the disk only when asked for its text.
// The zero Stream is empty.
type Stream struct {
	text string
	load func() string
}

// Text returns the stream that holds s.
func Text(s string) Stream { return Stream{text: s} }

// Lazy returns the stream that holds what load returns.
func Lazy(load func() string) Stream { return Stream{text: Unknown, load: sync.OnceValue(load)} }

// String returns the stream's text.
func (s Stream) String() string {
	if s.load != nil {
		return s.load()
	}
	return s.text
}

// Peek returns as much of the text as is known without reading the disk.
func (s Stream) Peek() string { return s.text }

// IsLoaded reports whether all of the text is known without reading the disk.
func (s Stream) IsLoaded() bool { return s.load == nil }

// Has reports whether the stream holds the mark.
func (s Stream) Has(mark string) bool { return strings.Contains(s.text, mark) }

// Concat returns the streams one after another.
func Concat(streams ...Stream) Stream {
	if len(streams) == 1 {
		return streams[0]
	}
	joined := Stream{text: join(streams, Stream.Peek)}
	for _, s := range streams {
		if s.load != nil {
			joined.load = sync.OnceValue(func() string { return join(streams, Stream.String) })
			break
		}
	}
	return joined
}

func join(streams []Stream, text func(Stream) string) string {
	texts, length := make([]string, len(streams)), 0
	for i, s := range streams {
		texts[i] = text(s)
		length += len(texts[i])
	}
	if length > MaxLength {
		return Blur(texts...)
	}
	return strings.Join(texts, "")
}
