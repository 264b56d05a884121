package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/internal/hookenv"
	"github.com/dhfgate/dhf/internal/suggest"
)

// defaultTimeout leaves room below the 30 seconds after which an installed hook's
// host gives up, and runs the call.
const defaultTimeout = 15 * time.Second

// The exit statuses that every host knows.
const (
	exitOK    = 0
	exitWarn  = 1
	exitBlock = 2
)

// Main is the whole of a hook binary: it answers one event and exits. The
// binary is run as "BINARY hook HOST", which is how "dhf install --binary"
// registers it. HOST is a built-in host or one of extra.
func Main(cfg dhf.Config, extra ...Host) {
	args := os.Args[1:]
	if len(args) > 0 && args[0] == "hook" {
		args = args[1:]
	}
	if len(args) != 1 {
		fmt.Fprintf(os.Stderr, "usage: %s hook HOST < EVENT\n", os.Args[0])
		os.Exit(exitBlock)
	}
	handler := Handler{Config: cfg, Hosts: extra}
	os.Exit(handler.Serve(context.Background(), args[0], os.Stdin, os.Stdout, os.Stderr))
}

// A Handler answers hosts' events. It is [Main] without the process, for tests
// and for programs that have other commands too. The zero value is dhf's own hook.
type Handler struct {
	// Config configures the guard. Where it names no policy or state, the
	// owner's apply, as they do for the dhf command.
	Config dhf.Config
	// Hosts adds to the built-in hosts, and replaces those of the same name.
	Hosts []Host
	// Env is the environment, as "KEY=value". Nil means the process's.
	Env []string
	// Timeout is the deadline of one event. Zero means 15 seconds. A guard
	// that overruns it is given up on a few seconds later.
	Timeout time.Duration
}

// Serve reads one event of the named host from stdin, writes the answer, and
// returns the exit status. Whatever goes wrong blocks a call and lets a stop pass.
func (h Handler) Serve(ctx context.Context, host string, stdin io.Reader, stdout, stderr io.Writer) int {
	evidence.Preload()
	if h.Env == nil {
		h.Env = os.Environ()
	}
	h.Timeout = cmp.Or(h.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, h.Timeout, deadline(h.Timeout))
	defer cancel()

	user := hookenv.Session(h.Env)
	named := find(host, append(builtInHosts(user), h.Hosts...))
	x := newExchange(h, named, user)
	reply, err := await(ctx, func() (Reply, error) { return x.work(ctx, stdin) })
	if err == nil && reply == (Reply{}) {
		return exitOK
	}
	event, _ := await(ctx, x.received) // The worker's error comes first.
	if event.host == nil {
		event.host, event.Session = named, user
	}
	if err != nil {
		reply = x.failed(ctx, event.Event, reply, err)
	}
	return send(event.host, event.Kind, reply, stdout, stderr)
}

// find returns the last of hosts that has name, or else a stand-in.
func find(name string, hosts []Host) Host {
	names := make([]string, len(hosts))
	for i, host := range slices.Backward(hosts) {
		if names[i] = host.Name(); names[i] == name {
			return host
		}
	}
	return unknownHost{fmt.Errorf("the hook's command names the unknown host %q: %s", name, suggest.Instead(name, names))}
}

// send writes reply in the host's form. Failing that, it falls back on the exit
// status, which blocks on every host as long as there is text with it.
func send(host Host, kind Kind, reply Reply, stdout, stderr io.Writer) int {
	answer, err := attempt(func() (any, error) { return host.Encode(kind, reply), nil })
	if answer != nil && !discards(stdout) {
		encoder := json.NewEncoder(stdout)
		encoder.SetEscapeHTML(false)
		if err = encoder.Encode(answer); err == nil {
			return exitOK
		}
	}
	switch {
	case reply.Block:
		fmt.Fprintln(stderr, cmp.Or(reply.Message, "dhf blocked this."))
		return exitBlock
	case reply.Notice != "":
		fmt.Fprintln(stderr, reply.Notice)
		return exitWarn
	case err != nil:
		fmt.Fprintln(stderr, "dhf:", err)
		return exitWarn
	}
	return exitOK
}

// discards reports whether w is the null device, which the runtime puts in the
// place of a closed standard output. An answer that is lost there lets the call run.
func discards(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || runtime.GOOS == "windows" { // Its pipes and devices have no identity to compare.
		return false
	}
	info, _ := file.Stat() // SameFile is false for what could not be read.
	null, _ := os.Stat(os.DevNull)
	return os.SameFile(info, null)
}
