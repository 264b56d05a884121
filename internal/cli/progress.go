package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// A progress tells how far long work has come, whenever the command has been
// silent for a while: on a terminal in one line that it rewrites, and elsewhere
// in a line now and then.
type progress struct {
	out      io.Writer
	terminal bool
	spoke    time.Time
	shown    bool
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, terminal: isTerminal(out), spoke: time.Now()}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p *progress) update(done, total int64) {
	const megabyte = 1 << 20
	silence, format := 2*time.Second, "Reading the log: %d%% of %d MB\n"
	if p.terminal {
		silence, format = 300*time.Millisecond, "\rReading the log: %d%% of %d MB"
	}
	if done >= megabyte && time.Since(p.spoke) >= silence {
		fmt.Fprintf(p.out, format, 100*done/total, total/megabyte)
		p.spoke, p.shown = time.Now(), p.terminal
	}
}

// clear makes room for other output.
func (p *progress) clear() {
	if p.shown {
		fmt.Fprintf(p.out, "\r%40s\r", "")
		p.shown = false
	}
}

// sharing returns a writer to w, which may be the terminal that p is shown on.
func (p *progress) sharing(w io.Writer) io.Writer { return sharedWriter{w, p} }

type sharedWriter struct {
	out      io.Writer
	progress *progress
}

func (w sharedWriter) Write(data []byte) (int, error) {
	w.progress.clear()
	n, err := w.out.Write(data)
	w.progress.spoke = time.Now()
	return n, err
}
