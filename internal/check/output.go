package check

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/text"
)

const (
	// maxKept is how many bytes are kept of each end of a check's output.
	maxKept = 256 << 10
	// The key output is the first signs of failure, and the last lines.
	maxSigns, lastOfFailure, lastOfPass = 12, 12, 3
	maxLine                             = 200
	gap                                 = "…"
)

var (
	colour = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })
	sign   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(fail(s|ed|ure)?|\w*error|panic(ked)?|fatal|exception|not ok)\b|[✗✕×]|^\s*\S+\.\w+:\d+:`)
	})
)

// A transcript keeps the start and the end of a check's output.
type transcript struct {
	mu         sync.Mutex
	head, tail []byte
	cut        bool
}

type tee struct {
	*transcript
	stream io.Writer
}

func (t *transcript) tee(stream io.Writer) io.Writer { return tee{t, stream} }

func (t tee) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stream != nil {
		_, _ = t.stream.Write(data) // A reader that has seen enough, like head, does not fail the check.
	}
	room := min(len(data), maxKept-len(t.head))
	t.head, t.tail = append(t.head, data[:room]...), append(t.tail, data[room:]...)
	if len(t.tail) > 2*maxKept {
		t.tail, t.cut = t.tail[:copy(t.tail, t.tail[len(t.tail)-maxKept:])], true
	}
	return len(data), nil
}

// key returns the lines that tell most, without credentials.
func (t *transcript) key(env []string, failed bool) string {
	lines := t.lines(env)
	if !failed {
		return strings.Join(lines[max(0, len(lines)-lastOfPass):], "\n")
	}
	var key []string
	signs, afterSign := 0, false
	for i, line := range lines {
		isSign := signs < maxSigns && sign().MatchString(line)
		switch {
		case isSign || afterSign || i >= len(lines)-lastOfFailure:
			key = append(key, line)
		case len(key) == 0 || key[len(key)-1] != gap:
			key = append(key, gap)
		}
		if isSign || afterSign {
			signs++
		}
		afterSign = isSign
	}
	return strings.Join(key, "\n")
}

// lines redacts before it cuts, because half a credential would not be recognised.
func (t *transcript) lines(env []string) []string {
	head, tail := t.head, t.tail
	if t.cut {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
		_, tail, _ = bytes.Cut(tail, []byte("\n"))
	}
	var lines []string
	for line := range strings.Lines(secret.Redact(string(colour().ReplaceAll(slices.Concat(head, tail), nil)), env...)) {
		line = strings.TrimRight(line, " \t\r\n")
		// A progress bar draws over itself.
		if line = line[strings.LastIndexByte(line, '\r')+1:]; line != "" {
			lines = append(lines, strings.ToValidUTF8(text.Cut(line, maxLine), "\uFFFD"))
		}
	}
	return lines
}
