package scope

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// linkedAreas returns where symbolic links take the given areas, as they do
// when settings are kept in a folder of dotfiles, or /tmp is /private/tmp.
//
// A link that an agent could have made, in the root or in place of a cache, is
// followed only if it adds to what is guarded: otherwise it would open its target.
func linkedAreas(areas []area, root string) []area {
	const builtInPaths = 128 // roughly, with their folders
	resolver := realpath.Remembering(builtInPaths)
	var linked []area
	for i := range areas {
		a := &areas[i]
		dir := filepath.Join(a.dir, a.sub)
		resolved := resolver.Join("", dir)
		for _, name := range a.names {
			if resolved != dir || crossesLink(resolver, dir, name) {
				linked = append(linked, follow(resolver, globArea(a.zone, dir, name), root)...)
			}
		}
	}
	return linked
}

// crossesLink reports whether a link lies on the way from dir to name.
func crossesLink(readlink realpath.Resolver, dir, name string) bool {
	dir = strings.TrimSuffix(dir, string(filepath.Separator))
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || isGlob(part) {
			break
		}
		dir += string(filepath.Separator) + part
		if _, isLink := readlink(dir); isLink {
			return true
		}
	}
	return false
}

// follow returns the other places of an area with one name: where the folder
// around it leads and, if it is a link itself, where that does.
func follow(resolver realpath.Resolver, a area, root string) []area {
	if _, inRoot := below(root, a.dir); inRoot && !guards(a.zone) {
		return nil
	}
	parent, name := filepath.Split(a.dir)
	dirs := []string{filepath.Join(resolver.Join("", parent), name)}
	if a.zone != gate.Scratch || parent == filepath.Dir(parent) {
		dirs = append(dirs, resolver.Join("", dirs[0]))
	}
	var others []area
	for _, dir := range slices.Compact(dirs) {
		if dir != a.dir {
			others = append(others, area{zone: a.zone, dir: dir, names: a.names})
		}
	}
	return others
}

// ignoresCase reports whether dir is also found under another letter case.
func ignoresCase(dir string, usually bool) bool {
	name := filepath.Base(dir)
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	if other == name {
		return usually
	}
	variant, err := os.Lstat(filepath.Join(filepath.Dir(dir), other))
	if err != nil {
		return false
	}
	original, err := os.Lstat(dir)
	return err == nil && os.SameFile(original, variant)
}
