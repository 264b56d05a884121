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
	resolver := realpath.Remembering()
	var linked []area
	for i := range areas {
		for _, part := range areas[i].parts() {
			parent, name := filepath.Split(part.dir)
			link := filepath.Join(resolver.Join("", parent), name)
			dirs := []string{link}
			if _, inRoot := below(root, part.dir); inRoot && !guards(part.zone) {
				continue
			}
			if part.zone != gate.Scratch || parent == filepath.Dir(parent) {
				dirs = append(dirs, resolver.Join("", link))
			}
			for _, dir := range slices.Compact(dirs) {
				if dir != part.dir {
					linked = append(linked, area{zone: part.zone, dir: dir, names: part.names})
				}
			}
		}
	}
	return linked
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
