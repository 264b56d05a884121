package scope

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// An area is the paths dir/sub/name and all below them. It is kept in parts so
// that matching a path builds no strings.
type area struct {
	zone  gate.Zone
	dir   string
	sub   string
	names []string
}

// folder returns the area that is dir and all below it.
func folder(zone gate.Zone, dir string) area { return area{zone: zone, dir: dir, names: whole} }

// globArea returns the area of a path or glob that is absolute or relative to dir.
func globArea(zone gate.Zone, dir, glob string) area {
	base, pattern := filepath.ToSlash(glob), ""
	if isGlob(glob) {
		base, pattern = doublestar.SplitPattern(base)
	}
	return area{zone: zone, dir: join(dir, base), names: []string{strings.TrimSuffix(pattern, "/")}}
}

// join returns the clean form of a path that is absolute or relative to dir.
func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// match returns the length of the part of path that names the area, which is a
// measure of how specific the area is, or -1 if path lies elsewhere.
func (a *area) match(path string, fold bool) int {
	rest, ok := below(spell(a.dir, fold), spell(path, fold))
	if ok && a.sub != "" {
		rest, ok = cutName(rest, spell(a.sub, fold))
	}
	if !ok {
		return -1
	}
	for _, name := range a.names {
		if tail, ok := cutName(rest, spell(name, fold)); ok {
			return len(strings.TrimRight(path[:max(len(path)-len(tail), 0)], `/\`))
		}
	}
	return -1
}

func spell(s string, fold bool) string {
	if fold {
		return strings.ToLower(s)
	}
	return s
}

// cutName returns what is left of the relative path below name, a path or glob.
func cutName(path, name string) (rest string, ok bool) {
	if name == "" {
		return path, true
	}
	if path == "" || path[0] != name[0] && !isWildcard(name[0]) {
		return "", path == "" && name == "**"
	}
	if !isGlob(name) {
		rest, ok = strings.CutPrefix(path, name)
		return strings.TrimPrefix(rest, "/"), ok && (rest == "" || rest[0] == '/')
	}
	for end := 1; end <= len(path); end++ {
		if (end == len(path) || path[end] == '/') && doublestar.MatchUnvalidated(name, path[:end]) {
			return strings.TrimPrefix(path[end:], "/"), true
		}
	}
	return "", false
}

// parts returns one area for each name, whose dir holds all but a glob.
func (a *area) parts() []area {
	parts := make([]area, len(a.names))
	for i, name := range a.names {
		parts[i] = globArea(a.zone, filepath.Join(a.dir, a.sub), name)
	}
	return parts
}

// isGlob is asked of every name for every path, and strings.ContainsAny is slow on short texts.
func isGlob(name string) bool {
	for i := range len(name) {
		if isWildcard(name[i]) {
			return true
		}
	}
	return false
}

func isWildcard(c byte) bool { return c == '*' || c == '?' || c == '[' || c == '{' }

// below is [realpath.Below] with slashes in the result, as globs have them.
func below(dir, path string) (string, bool) {
	rest, ok := realpath.Below(dir, path)
	return filepath.ToSlash(rest), ok
}
