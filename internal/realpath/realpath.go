// Package realpath finds where a path leads, also when it does not exist yet.
package realpath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is how many symbolic links Linux follows before it gives up.
const maxLinks = 40

const separator = string(filepath.Separator)

// A Resolver follows paths through the symbolic links that it reports: it
// returns the target of the link at an absolute path, or false if there is none.
type Resolver func(path string) (target string, isLink bool)

// Readlink is the [Resolver] of the real file system.
func Readlink(path string) (string, bool) {
	target, err := os.Readlink(path)
	return target, err == nil
}

// Remembering returns a [Resolver] of the real file system that looks at each
// path once, and not at all below one that is missing. It suits many paths with
// common parents, and has room for the expected number of them from the start.
// It is not safe for concurrent use.
func Remembering(expected int) Resolver {
	type finding struct {
		target string
		err    error
	}
	seen := make(map[string]finding, expected)
	return func(path string) (string, bool) {
		found, ok := seen[path]
		if !ok {
			parent := path[:max(strings.LastIndex(path, separator), 0)]
			if found = seen[parent]; !errors.Is(found.err, fs.ErrNotExist) {
				found.target, found.err = os.Readlink(path)
			}
			seen[path] = found
		}
		return found.target, found.err == nil
	}
}

// Of returns where the absolute path leads on the real file system.
func Of(path string) string { return Resolver(Readlink).Join("", path) }

// Join returns where path leads from dir, which must itself be resolved. As in
// the kernel, ".." is the parent of where a link led, and a dangling link leads
// to its target.
func (readlink Resolver) Join(dir, path string) string {
	dir, path = anchor(dir, path)
	for links := 0; path != ""; {
		var name string
		name, path, _ = strings.Cut(path, separator)
		switch name {
		case "", ".":
			continue
		case "..":
			dir = filepath.Dir(dir)
			continue
		}
		next := strings.TrimSuffix(dir, separator) + separator + name
		if target, isLink := readlink(next); isLink && links < maxLinks {
			links++
			dir, path = anchor(dir, target+separator+path)
		} else {
			dir = next
		}
	}
	return dir
}

// anchor returns the folder that path starts from, and the rest of path.
func anchor(dir, path string) (string, string) {
	path = filepath.FromSlash(path)
	volume := filepath.VolumeName(path)
	rest, rooted := strings.CutPrefix(path[len(volume):], separator)
	switch {
	case volume != "":
		return volume + separator, rest
	case rooted:
		return filepath.VolumeName(dir) + separator, rest
	}
	return dir, path
}

// Below returns path relative to dir, and whether it is dir ("") or lies in it.
// Both must be clean.
func Below(dir, path string) (string, bool) {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, separator))
	if !ok || dir == "" {
		return "", false
	}
	if rest == "" {
		return "", true
	}
	return strings.CutPrefix(rest, separator)
}

// Start returns the folder that a path in a setting starts from, and the rest of
// it: home if the path is "~" or starts with "~/", and else dir.
func Start(home, dir, path string) (from, rest string) {
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return home, strings.TrimLeft(filepath.ToSlash(path[1:]), "/")
	}
	return dir, path
}
