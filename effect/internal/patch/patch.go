// Package patch lists the files that a patch changes.
package patch

import (
	"strconv"
	"strings"
)

// A Change is what a patch does to one file.
type Change struct {
	Path string
	// MoveTo is the file's new name, if it gets one.
	MoveTo  string
	Deleted bool
}

// Changes reads an apply_patch envelope or a unified diff. The a/ and b/ that
// git puts before the paths of a diff are left out.
func Changes(patch string) []Change {
	for line := range strings.Lines(patch) {
		if strings.TrimSpace(line) == "*** Begin Patch" {
			return envelope(patch)
		}
		if strings.HasPrefix(line, "@@") {
			break
		}
	}
	if changes := unified(patch); len(changes) > 0 {
		return changes
	}
	return envelope(patch)
}

func envelope(patch string) (changes []Change) {
	updating := false
	for line := range strings.Lines(patch) {
		// A header may be indented, but in an update such a line is context.
		if updating && strings.HasPrefix(line, " ") {
			continue
		}
		header, path, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch path = strings.TrimSpace(path); header {
		case "*** Add File", "*** Update File", "*** Delete File":
			changes = append(changes, Change{Path: path, Deleted: header == "*** Delete File"})
			updating = header == "*** Update File"
		case "*** Move to":
			if len(changes) > 0 {
				changes[len(changes)-1].MoveTo = path
			}
		}
	}
	return changes
}

// A diff is the state of reading a unified diff.
type diff struct {
	changes []Change
	// announced means that the last change came from a "diff --git" line, and
	// the headers that follow are about the same file.
	announced bool
	from      string
	// oldLines and newLines are what is left of the current hunk.
	oldLines, newLines int
}

func unified(patch string) []Change {
	var d diff
	for line := range strings.Lines(patch) {
		if line = strings.TrimRight(line, "\r\n"); !d.hunkLine(line) {
			d.header(line)
		}
	}
	return d.changes
}

func (d *diff) hunkLine(line string) bool {
	switch {
	case d.oldLines > 0 && strings.HasPrefix(line, "-"):
		d.oldLines--
	case d.newLines > 0 && strings.HasPrefix(line, "+"):
		d.newLines--
	case d.oldLines > 0 && d.newLines > 0 && (line == "" || line[0] == ' '):
		d.oldLines--
		d.newLines--
	default:
		return strings.HasPrefix(line, `\`)
	}
	return true
}

func (d *diff) header(line string) {
	d.oldLines, d.newLines = 0, 0
	word, rest, _ := strings.Cut(line, " ")
	switch word {
	case "diff":
		if both, ok := strings.CutPrefix(rest, "--git "); ok {
			// Unless later headers say otherwise, the two names are the same.
			d.changes, d.announced = append(d.changes, Change{Path: fileName(strings.TrimSpace(both[len(both)/2:]))}), true
		}
	case "---":
		d.from = fileName(rest)
	case "+++":
		d.target(fileName(rest))
	case "@@":
		before, after, _ := strings.Cut(rest, " +")
		after, _, _ = strings.Cut(after, " ")
		d.oldLines, d.newLines, d.announced = lineCount(before), lineCount(after), false
	case "rename", "copy", "deleted":
		if !d.announced {
			return
		}
		last := &d.changes[len(d.changes)-1]
		switch side, name, _ := strings.Cut(rest, " "); word + " " + side {
		case "rename from", "copy to":
			last.Path = unquote(name)
		case "rename to":
			last.MoveTo = unquote(name)
		case "deleted file":
			last.Deleted = true
		}
	}
}

func (d *diff) target(to string) {
	change := Change{Path: to}
	if to == "/dev/null" {
		change = Change{Path: d.from, Deleted: true}
	}
	switch last := len(d.changes) - 1; {
	case !d.announced:
		d.changes = append(d.changes, change)
	case d.changes[last].MoveTo == "":
		d.changes[last] = change
	}
}

// lineCount reads the length from a range such as "12,3". It is 1 by default.
func lineCount(span string) int {
	_, count, found := strings.Cut(span, ",")
	if !found {
		return 1
	}
	n, _ := strconv.Atoi(count)
	return n
}

func fileName(header string) string {
	name, _, _ := strings.Cut(header, "\t") // a time may follow
	if name = unquote(name); strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/") {
		return name[2:]
	}
	return name
}

func unquote(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}
