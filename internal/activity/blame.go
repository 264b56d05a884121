package activity

import (
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dhfgate/dhf/internal/content"
	"github.com/dhfgate/dhf/internal/git"
)

// horizon is how long a call is taken to go on changing files that it does not
// name. Hosts do not say when a call ends, or that a turn was interrupted.
const horizon = 30 * time.Minute

// markPrefix starts the line of a mark, and carries its version. The line break
// comes first, so that a torn line cannot spoil the next.
const markPrefix = "\n1 "

func encodeMarks(at time.Time, paths []string) []byte {
	var lines []byte
	for _, path := range paths {
		lines = strconv.AppendInt(append(lines, markPrefix...), at.UnixNano(), 10)
		lines = strconv.AppendQuote(append(lines, ' '), path)
	}
	return lines
}

// marks holds the times, in order, at which calls set out to change each path.
// Paths are in lower case, since a call may spell a name as the file system does not.
type marks map[string][]time.Time

func decodeMarks(since time.Time, logs ...[]byte) marks {
	m := marks{}
	for _, log := range logs {
		for line := range strings.SplitSeq(string(log), markPrefix) {
			digits, quoted, _ := strings.Cut(line, " ")
			nanoseconds, _ := strconv.ParseInt(digits, 10, 64)
			if path, err := strconv.Unquote(quoted); err == nil && nanoseconds >= since.UnixNano() {
				path = strings.ToLower(path)
				m[path] = append(m[path], time.Unix(0, nanoseconds))
			}
		}
	}
	for _, times := range m {
		slices.SortFunc(times, time.Time.Compare)
	}
	return m
}

// latest returns the time of the last mark, up to limit, that covers file.
func (m marks) latest(file string, limit time.Time) (latest time.Time) {
	for ; ; file = path.Dir(file) {
		if n, _ := slices.BinarySearchFunc(m[file], limit, time.Time.Compare); n > 0 && m[file][n-1].After(latest) {
			latest = m[file][n-1]
		}
		if file == anywhere {
			return latest
		}
	}
}

// changed returns the files that the turn's own calls changed, given the
// worktree as it is now. A file counts if a call named it, or if, of all
// sessions' calls that could have changed it, the last was this session's.
func (t *Tracker) changed(ctx context.Context, turn Turn, now content.Snapshot) ([]string, error) {
	differing, exact := turn.differing(ctx, now)
	own := decodeMarks(turn.began, t.marks.get(turn.Dir, turn.session))
	var changed []string
	unseen := maps.Clone(own)
	var unnamed []string
	for _, path := range differing {
		if name := strings.ToLower(path); own[name] != nil {
			changed = append(changed, path)
			delete(unseen, name)
		} else {
			unnamed = append(unnamed, path)
		}
	}
	if !exact {
		// With no baseline, a file that is gone shows in no comparison.
		delete(unseen, anywhere)
		changed = slices.AppendSeq(changed, maps.Keys(unseen))
	}
	if len(unnamed) > 0 {
		times, err := content.ChangeTimes(turn.Dir, unnamed)
		if err != nil {
			return nil, err
		}
		logs, err := t.marks.others(turn.Dir, turn.session, turn.began.Add(-horizon))
		if err != nil {
			return nil, err
		}
		rivals := decodeMarks(turn.began.Add(-horizon), logs...)
		for i, path := range unnamed {
			if explains(own, rivals, strings.ToLower(path), times[i]) {
				changed = append(changed, path)
			}
		}
	}
	slices.Sort(changed)
	return changed, nil
}

// differing returns the files that are not as they were when the turn began or,
// where that is not known exactly, all of them.
func (turn Turn) differing(ctx context.Context, now content.Snapshot) (paths []string, exact bool) {
	if repo, ok := git.At(turn.Dir); ok && turn.added {
		if paths, err := repo.SinceCheckout(ctx); err == nil {
			return paths, true
		}
	}
	for _, change := range now.Since(turn.baseline) {
		paths = append(paths, change.Path)
	}
	return paths, turn.hasBaseline
}

// explains reports whether own calls are the likeliest cause of a change at the
// given time. That may be a tick early, and the doubt goes in favour of another
// session's call only if it named the file.
func explains(own, rivals marks, file string, changed time.Time) bool {
	ours := own.latest(file, changed.Add(content.Tick))
	if changed.Sub(ours) > horizon {
		return false
	}
	named := marks{file: rivals[file]}.latest(file, changed.Add(content.Tick))
	return !rivals.latest(file, changed).After(ours) && !named.After(ours)
}

// Busy reports whether any session set out to change the worktree between two times.
func (t *Tracker) Busy(dir string, from, to time.Time) (bool, error) {
	logs, err := t.marks.others(dir, "", from.Add(-content.Tick))
	for _, times := range decodeMarks(from, logs...) {
		if times[0].Before(to) {
			return true, err
		}
	}
	return false, err
}
