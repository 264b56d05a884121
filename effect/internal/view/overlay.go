package view

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// maxCopied bounds the overlay entries that one copy repeats, since copying a
// folder into itself doubles them.
const maxCopied = 256

// A node is a path that the call changes, or a folder on the way to one.
type node struct {
	children map[string]*node
	// placed means that the call puts kind here, from origin on the disk if that
	// is not empty. Otherwise the parent's origin shows through.
	placed  bool
	kind    Kind
	origin  string
	copied  bool
	target  string        // of a link
	content []word.Stream // nil if it is the origin's
	filling string        // see [View.Fill]
}

// find returns the overlay's node for path, if it has one, and the path's origin.
func (v *View) find(path string) (*node, string) {
	n, origin := &v.overlay, path
	for rest, more := path, true; more && n != nil; {
		var name string
		name, rest, more = strings.Cut(rest, separator)
		if n = n.children[name]; n != nil && n.placed {
			if origin = n.origin; origin != "" && more {
				origin = child(origin, rest)
			}
		}
	}
	return n, origin
}

// at returns the node for path, which it adds if need be.
func (v *View) at(path string) *node {
	n := &v.overlay
	for name := range strings.SplitSeq(path, separator) {
		if n.children[name] == nil {
			if n.children == nil {
				n.children = map[string]*node{}
			}
			n.children[name] = new(node)
		}
		n = n.children[name]
	}
	return n
}

func (v *View) place(path string, n node) {
	n.placed = true
	*v.at(path) = n
}

// Mkdir makes a folder and its parents, where nothing lies yet.
func (v *View) Mkdir(path string) {
	if filepath.Dir(path) != path && v.Stat(path).Kind == Absent {
		v.Mkdir(filepath.Dir(path))
		v.place(path, node{kind: Dir})
	}
}

// Write gives the file at path new content. It keeps its origin, so that what
// git knows of the file still applies.
func (v *View) Write(path string, content word.Stream) {
	switch v.Stat(path).Kind {
	case Absent:
		v.place(path, node{kind: File, content: []word.Stream{content}})
	case File:
		v.at(path).content = []word.Stream{content}
	}
}

// Append adds content to the file at path.
func (v *View) Append(path string, content word.Stream) {
	if v.Stat(path).Kind != File {
		v.Write(path, content)
		return
	}
	n := v.at(path)
	if n.content == nil {
		n.content = []word.Stream{v.Open(path)}
	}
	n.content = append(n.content, content)
}

// Fill says that files which are not known to lie below dir have the given content.
func (v *View) Fill(dir, content string) { v.at(dir).filling = content }

// filling returns the content of a file that is not known to be there.
func (v *View) filling(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if n, _ := v.find(path); n != nil && n.filling != "" {
			return n.filling
		}
	}
	return word.Unknown
}

// Symlink makes a link at path.
func (v *View) Symlink(target, path string) { v.place(path, node{kind: Link, target: target}) }

// Remove takes away what lies at path. Calls of the function that it returns
// take the change back and make it again, in turn.
func (v *View) Remove(path string) (toggle func()) { return v.swap(path, node{placed: true}) }

// Move takes what lies at from to a new path. Its result is like that of [View.Remove].
func (v *View) Move(from, to string) (toggle func()) {
	entry := v.Stat(from)
	if entry.Kind == Absent || from == to {
		return func() {}
	}
	moved := *v.at(from)
	moved.placed, moved.kind, moved.origin, moved.copied = true, entry.Kind, entry.Origin, v.isCopy(from)
	earlier, later := v.Remove(from), v.swap(to, moved)
	return func() { // One path may lie in the other, so the order matters.
		later()
		earlier()
		earlier, later = later, earlier
	}
}

func (v *View) swap(path string, other node) (again func()) {
	again = func() {
		n := v.at(path)
		*n, other = other, *n
	}
	again()
	return again
}

// Copy repeats what lies at from at a new path. Where that is a folder already,
// it is left as it is.
func (v *View) Copy(from, to string) {
	entry := v.Stat(from)
	switch {
	case entry.Kind == Absent:
		v.Write(to, word.Text(word.Unknown))
	case v.Stat(to).Kind == Absent:
		budget := maxCopied
		twin := v.at(from).clone(&budget)
		twin.kind, twin.origin = entry.Kind, entry.Origin
		v.place(to, *twin)
	default:
		v.Write(to, v.Open(from))
	}
}

func (n *node) clone(budget *int) *node {
	twin := *n
	twin.copied, twin.content, twin.children = true, slices.Clip(n.content), nil
	if *budget -= len(n.children); *budget >= 0 {
		twin.children = make(map[string]*node, len(n.children))
		for name, c := range n.children {
			twin.children[name] = c.clone(budget)
		}
	}
	return &twin
}

func (v *View) isCopy(path string) bool {
	copied := false
	n := &v.overlay
	for name := range strings.SplitSeq(path, separator) {
		if n = n.children[name]; n == nil {
			break
		} else if n.placed {
			copied = n.copied
		}
	}
	return copied
}

// Originals returns path and the paths below it to which something is moved,
// if what lies there is on the disk now and is no copy.
func (v *View) Originals(path string) []string {
	var paths []string
	if entry := v.Stat(path); entry.Kind != Absent && entry.Origin != "" && !v.isCopy(path) {
		paths = append(paths, path)
	}
	var visit func(n *node, path string)
	visit = func(n *node, path string) {
		for _, name := range slices.Sorted(maps.Keys(n.children)) {
			c := n.children[name]
			if c.placed && c.origin != "" && !c.copied {
				paths = append(paths, child(path, name))
			}
			visit(c, child(path, name))
		}
	}
	if n, _ := v.find(path); n != nil {
		visit(n, path)
	}
	return paths
}
