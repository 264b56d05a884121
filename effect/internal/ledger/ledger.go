// Package ledger turns acts, such as reading a file or fetching a URL, into
// effects, and keeps the list of them for one call.
package ledger

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/text"
)

// Bounds on what is repeated in each effect of a command, which may have thousands.
const (
	maxWords    = 2000 // bytes
	maxPathArgs = 100
)

// unindexed is how many effects are simply searched for a repeat. Few calls have more.
const unindexed = 8

// Zones is the effect package's interface of that name.
type Zones interface {
	Zone(ctx context.Context, path string, access gate.Access) gate.Zone
	Guarded(dir string) []string
	Worktree(ctx context.Context, path string) gate.Zone
}

// A Ledger is the state of one call's analysis.
type Ledger struct {
	Context context.Context //nolint:containedctx // A ledger lives no longer than the call.
	Session *gate.Session
	Zones   Zones
	Files   *view.View
	Losses  loss.Judge
	Effects []gate.Effect
	// Mounts are those of the container that is being followed.
	Mounts []Mount
	// Unseen reports that something may have changed files in ways that Files does not show.
	Unseen bool
	// Rescue is the latest of those that count now.
	Rescue *Rescue
	// Risks counts the acts that may well fail, such as tests and downloads.
	Risks int

	rescues  int              // so far
	trusting bool             // see [Ledger.TrustBranches]
	visits   int              // that searches have made
	tracked  map[string]bool  // what git has said of files named like credentials
	index    map[string][]int // of the effects past the first few
	pipes    []word.Stream
	searches []Search
}

// New returns an empty ledger.
func New(ctx context.Context, session *gate.Session, zones Zones, started time.Time) *Ledger {
	l := &Ledger{Context: ctx, Session: session, Zones: zones, Files: view.New(session.Dir, session.Root), Effects: make([]gate.Effect, 0, 2)}
	l.Losses = loss.Judge{Started: started, Scratch: func(path string) bool { return l.zone(path, gate.Deletes) == gate.Scratch }}
	return l
}

func (l *Ledger) zone(path string, access gate.Access) gate.Zone {
	return l.Zones.Zone(l.Context, path, access)
}

// A Cause is a command or a tool that acts. Its methods take paths as they were
// written: relative to Dir, and perhaps partly unknown.
type Cause struct {
	*Ledger
	Words   string
	Program string
	Args    []string
	Dir     string
	// Via is the command that runs the stored script or recipe of which this is a
	// line. What cannot be resolved there is merely unseen code.
	Via string
	// Guest means that it runs in a container, whose paths are not this machine's.
	Guest bool
	// Dry means that it changes no file.
	Dry bool
}

// Add records an effect of c, unless the ledger has it already.
func (c *Cause) Add(e gate.Effect) {
	e.Words, e.Program, e.Args = text.Cut(c.Words, maxWords), c.Program, c.Args
	if c.Via != "" {
		e.Words = text.Cut(c.Via, maxWords) + " → " + e.Words
	}
	e.Words, e.Detail, e.Remote, e.Branch = word.Show(e.Words), word.Show(e.Detail), word.Show(e.Remote), word.Show(e.Branch)
	if c.Program != "" && word.Known(c.Dir) {
		e.Dir = c.Dir
	}
	if e.Path != "" || e.Zone != "" {
		e.Args = e.Args[:min(len(e.Args), maxPathArgs)]
	}
	if e.Category == gate.Run || e.Category == gate.Network {
		c.Risks++
	}
	if c.isNew(&e) {
		c.Unseen = c.Unseen || e.Category != gate.Read && e.Path == ""
		c.Effects = append(c.Effects, e)
	}
}

// isNew reports whether no recorded effect does the same as e, and notes that e comes next.
func (l *Ledger) isNew(e *gate.Effect) bool {
	same := func(o *gate.Effect) bool {
		return o.Category == e.Category && o.Access == e.Access && o.Path == e.Path && o.Program == e.Program && (e.Path != "" ||
			o.Words == e.Words && o.Dir == e.Dir && o.Zone == e.Zone && o.Remote == e.Remote && o.Branch == e.Branch && slices.Equal(o.Args, e.Args))
	}
	for i := range l.Effects[:min(len(l.Effects), unindexed)] {
		if same(&l.Effects[i]) {
			return false
		}
	}
	if len(l.Effects) < unindexed {
		return true
	}
	key := e.Path
	if key == "" {
		key = strings.Join(append([]string{e.Words, e.Dir}, e.Args...), " ")
	}
	if slices.ContainsFunc(l.index[key], func(i int) bool { return same(&l.Effects[i]) }) {
		return false
	}
	if l.index == nil {
		l.index = map[string][]int{}
	}
	l.index[key] = append(l.index[key], len(l.Effects))
	return true
}

// Run records that c runs code that cannot be seen into.
func (c *Cause) Run() { c.Add(gate.Effect{Category: gate.Run}) }

// RunFetched records that c runs text that was downloaded or decoded.
func (c *Cause) RunFetched() {
	c.Add(gate.Effect{
		Category: gate.DynamicExec,
		Detail:   "would run text that is downloaded or decoded in the same call",
		Remedy:   "Save the text to a file, read it, and run the file in a later call.",
	})
}

// Alter records a write to a zone, without a path.
func (c *Cause) Alter(zone gate.Zone, detail, remedy string) {
	if !c.Guest && !c.Dry {
		c.Add(gate.Effect{Category: changeIn(zone), Access: gate.Writes, Zone: zone, Detail: detail, Remedy: remedy})
	}
}

// changeIn returns the category of a recoverable change.
func changeIn(zone gate.Zone) gate.Category {
	if zone == gate.Scratch {
		return gate.Read
	}
	return gate.RepoWrite
}
