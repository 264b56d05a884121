// Package view shows the file system as it would be partway through a call: the
// disk, under an overlay of what the call's earlier commands would have done.
// It never changes the disk, and opens nothing but regular files and folders.
package view

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/realpath"
)

const separator = string(filepath.Separator)

// A Kind is a type of file.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	File
	Dir
	Link
	Special // a device, pipe or socket
)

// A View is the file system as one call sees it. Its methods take absolute
// paths in which no folder is a link.
type View struct {
	overlay node
	kinds   map[string]Kind // what the disk has answered
	folders []string
	visited int
}

// New returns a view of the disk. The folders are known to be resolved, which
// saves looking at them and their parents.
func New(folders ...string) *View { return &View{folders: folders} }

// An Entry is what lies at a path.
type Entry struct {
	Kind Kind
	// Origin is where it lies on the disk now. It is empty if the call makes it.
	Origin string
}

// Stat returns what lies at path, without following a link there.
func (v *View) Stat(path string) Entry {
	n, origin := v.find(path)
	if n != nil && n.placed {
		return Entry{n.kind, origin}
	}
	return Entry{v.kindOnDisk(origin), origin}
}

func (v *View) kindOnDisk(path string) Kind {
	if path == "" {
		return Absent
	}
	for _, folder := range v.folders {
		if _, isParent := realpath.Below(path, folder); isParent {
			return Dir
		}
	}
	kind, cached := v.kinds[path]
	if !cached {
		kind = v.look(path)
		if v.kinds == nil {
			v.kinds = map[string]Kind{}
		}
		v.kinds[path] = kind
	}
	return kind
}

// look asks the disk, unless it is known to lack the path's folder.
func (v *View) look(path string) Kind {
	if parent, known := v.kinds[path[:max(strings.LastIndex(path, separator), 0)]]; known && parent == Absent {
		return Absent
	}
	info, err := os.Lstat(path)
	if err != nil {
		return Absent
	}
	return kindOf(info.Mode())
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode.IsDir():
		return Dir
	case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0: // A junction on Windows is irregular.
		return Link
	}
	return Special
}

// Resolve returns where path leads from dir.
func (v *View) Resolve(dir, path string) string { return realpath.Resolver(v.readlink).Join(dir, path) }

// Locate is like [View.Resolve], but stops at a link that path itself names.
func (v *View) Locate(dir, path string) string {
	parent, name := filepath.Split(path)
	if name == "" || name == "." || name == ".." {
		return v.Resolve(dir, path)
	}
	return filepath.Join(v.Resolve(dir, parent), name)
}

func (v *View) readlink(path string) (string, bool) {
	entry := v.Stat(path)
	if entry.Kind != Link {
		return "", false
	}
	if n, _ := v.find(path); n != nil && n.target != "" {
		return n.target, true
	}
	return realpath.Readlink(entry.Origin)
}

// Open returns the content of the file at path, which is unknown if it is no
// regular file or too long.
func (v *View) Open(path string) word.Stream {
	n, origin := v.find(path)
	switch {
	case n != nil && n.content != nil:
		return word.Concat(n.content...)
	case v.kindOnDisk(origin) != File:
		return word.Text(v.filling(path))
	}
	return word.Lazy(func() string { return readFile(origin) })
}

func readFile(path string) string {
	// Files such as /proc/kmsg claim to be regular and empty, and block when read.
	info, err := os.Lstat(path)
	if err != nil || info.Size() > word.MaxLength {
		return word.Unknown
	}
	file, err := os.Open(path)
	if err != nil {
		return word.Unknown
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil || slices.Contains(data, 0) {
		return word.Unknown
	}
	return string(data)
}

// IsChanged reports whether the call may have changed what lies at or below path.
func (v *View) IsChanged(path string) bool {
	n, origin := v.find(path)
	return n != nil || origin != path
}

// Visited returns how many names have been listed so far.
func (v *View) Visited() int { return v.visited }

// List returns the sorted names in the folder at path.
func (v *View) List(path string) []string {
	n, origin := v.find(path)
	var names []string
	if v.kindOnDisk(origin) == Dir {
		entries, _ := os.ReadDir(origin) // What cannot be listed here cannot be listed by the call.
		if v.kinds == nil {
			v.kinds = make(map[string]Kind, len(entries))
		}
		for _, entry := range entries {
			names = append(names, entry.Name())
			v.kinds[child(origin, entry.Name())] = kindOf(entry.Type())
		}
	}
	v.visited += len(names)
	if n == nil {
		return names
	}
	names = slices.AppendSeq(names, maps.Keys(n.children))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return v.Stat(child(path, name)).Kind == Absent })
}

func child(dir, name string) string { return strings.TrimSuffix(dir, separator) + separator + name }
