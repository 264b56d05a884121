package ledger

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// maxPath is the longest path that a system accepts, in bytes.
const maxPath = 4096

// pipePrefix starts the paths of process substitutions.
const pipePrefix = "/dev/fd/pipe"

// Resolve returns where path leads. The result has marks if path or Dir has.
func (c *Cause) Resolve(path string) string { return c.follow(path, c.Files.Resolve) }

// Locate is like [Cause.Resolve], but stops at a link that path itself names.
func (c *Cause) Locate(path string) string { return c.follow(path, c.Files.Locate) }

func (c *Cause) follow(path string, follow func(dir, path string) string) string {
	known := word.Prefix(path)
	switch {
	case len(path) > maxPath:
		return word.Unknown
	case known == "" && path != "":
		return path // It may be absolute.
	case !word.Known(c.Dir) && !isRooted(path):
		return c.Dir + string(filepath.Separator) + path
	case known == path:
		return follow(c.Dir, path)
	}
	folder, _ := filepath.Split(known)
	return strings.TrimSuffix(c.Files.Resolve(c.Dir, folder), string(filepath.Separator)) + string(filepath.Separator) + path[len(folder):]
}

func isRooted(path string) bool { return strings.HasPrefix(path, "/") || filepath.IsAbs(path) }

// Home returns path with the home folder in place of a leading "~".
func (l *Ledger) Home(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return l.Session.Home + path[1:]
	}
	return path
}

// Show returns a resolved path as the agent would write it from where it stands.
func (l *Ledger) Show(path string) string {
	if rel, ok := realpath.Below(l.Session.Dir, path); ok && rel != "" {
		return rel
	}
	return path
}

// zoneOfPartial returns the zone of a resolved path that has marks, and false if
// the known part does not settle it.
func (l *Ledger) zoneOfPartial(path string, access gate.Access) (gate.Zone, bool) {
	known := word.Prefix(path)
	if known == "" || strings.HasPrefix(l.Session.Root, known) || strings.Contains(path[len(known):], "..") {
		return gate.Governed, false
	}
	return l.zone(filepath.Clean(word.Fill(path, "_")), access), true
}

// Pipe returns a path from which content can be read.
func (l *Ledger) Pipe(content word.Stream) string {
	l.pipes = append(l.pipes, content)
	return pipePrefix + strconv.Itoa(len(l.pipes)-1)
}

// numbered returns the item whose index follows prefix in s, and ends it.
func numbered[T any](items []T, s, prefix string) (item T, ok bool) {
	_, digits, _ := strings.Cut(s, prefix)
	if digits == "" {
		return item, false
	}
	i, err := strconv.Atoi(digits)
	if err != nil || i < 0 || i >= len(items) {
		return item, false
	}
	return items[i], true
}

// isStream reports whether path is a device that keeps nothing.
func isStream(path string) bool {
	name, ok := strings.CutPrefix(path, "/dev/")
	if !ok {
		return false
	}
	switch name {
	case "null", "zero", "full", "random", "urandom", "stdin", "stdout", "stderr", "tty":
		return true
	}
	return (strings.HasPrefix(name, "fd/") || strings.HasPrefix(name, "pts/")) && strings.Count(name, "/") == 1
}

// isDisk reports whether path is a storage device.
func isDisk(path string) bool {
	name, ok := strings.CutPrefix(filepath.ToSlash(path), "/dev/")
	return ok && !isStream(path) && !strings.HasPrefix(name, "shm") && !strings.HasPrefix(name, "tty")
}

// socketHost returns the host in one of the shell's paths for a connection.
func socketHost(path string) (string, bool) {
	if !strings.HasPrefix(path, "/dev/tcp/") && !strings.HasPrefix(path, "/dev/udp/") {
		return "", false
	}
	host, _, _ := strings.Cut(path[len("/dev/tcp/"):], "/")
	return host, true
}

// Exists reports whether something is known to lie where path leads.
func (c *Cause) Exists(path string) bool {
	resolved := c.Resolve(path)
	return word.Known(resolved) && !c.Guest && c.Files.Stat(resolved).Kind != view.Absent
}

// IsScratch reports whether path is sure to lead into scratch.
func (c *Cause) IsScratch(path string) bool {
	resolved := c.Resolve(path)
	if word.Known(resolved) {
		return c.isDisposable(resolved)
	}
	zone, _ := c.zoneOfPartial(resolved, gate.Deletes)
	return zone == gate.Scratch
}
