package scope

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dhfgate/dhf/gate"
)

// Zones sorts the paths of one call. It remembers what it learns of the file
// system, so make a new one for each call. It is not safe for concurrent use.
type Zones struct {
	cfg     Config
	session *gate.Session

	areas []area
	// surveyed means that areas also has what takes the file system to know.
	surveyed bool
	fold     bool // the file system ignores case
	output   buildOutput
}

// New returns the zones of session s, whose Root, Dir and Home must be absolute
// and free of symbolic links.
func New(cfg Config, s *gate.Session) *Zones {
	return &Zones{cfg: cfg, session: s, fold: runtime.GOOS == "darwin" || runtime.GOOS == "windows"}
}

// Zone returns the zone of an absolute path that is free of ".." and symbolic
// links. Protected and persistence win over all, and otherwise the most
// specific zone does.
//
// Every zone can be read, so a read is sorted by its name alone. For a change,
// Zone also finds worktrees and where guarded links lead, and asks git whether
// build output is untracked.
func (z *Zones) Zone(ctx context.Context, path string, access gate.Access) gate.Zone {
	if path == os.DevNull {
		return gate.Scratch
	}
	if access != gate.Writes && access != gate.Deletes {
		zone, _ := z.locate(path)
		return zone
	}
	z.survey()
	zone, top := z.locate(path)
	switch {
	case zone == gate.Governed && z.output.holds(ctx, top, path):
		return gate.Scratch
	case zone == gate.Scratch && access == gate.Deletes && z.shelters(path):
		return gate.Outside
	}
	return zone
}

// Guarded returns the protected and persistence paths strictly below dir,
// whether they exist or not. Deleting or replacing dir reaches them too.
func (z *Zones) Guarded(dir string) []string {
	z.survey()
	var paths []string
	for i := range z.areas {
		a := &z.areas[i]
		if !guards(a.zone) || !z.contains(dir, a.dir) && !z.contains(a.dir, dir) {
			continue
		}
		for _, part := range a.parts() {
			paths = append(paths, z.existingBelow(part, dir)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// existingBelow returns the path of a one-name area if it lies below dir, or,
// if the name is a glob, its matches there.
func (z *Zones) existingBelow(part area, dir string) []string {
	pattern := part.names[0]
	paths := []string{part.dir}
	if pattern != "" && (z.contains(dir, part.dir) || z.contains(part.dir, dir)) {
		matches, _ := doublestar.Glob(os.DirFS(part.dir), pattern, doublestar.WithNoFollow()) // A bad glob matches nothing.
		paths = paths[:0]
		for _, match := range matches {
			paths = append(paths, filepath.Join(part.dir, match))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return len(path) <= len(dir) || !z.contains(dir, path) })
}

// locate returns the zone of path by the known areas, and the top of that area.
func (z *Zones) locate(path string) (zone gate.Zone, top string) {
	z.list()
	zone, depth := gate.Outside, -1
	for i := range z.areas {
		a := &z.areas[i]
		length := a.match(path, z.fold)
		if length >= 0 && guards(a.zone) {
			return a.zone, path[:length]
		}
		if length > depth {
			zone, depth = a.zone, length
		}
	}
	return zone, path[:max(depth, 0)]
}

// list gathers the areas that can be known without the file system. Of two
// that are equally specific, the earlier wins.
func (z *Zones) list() {
	if z.areas != nil {
		return
	}
	s := z.session
	areas := make([]area, 0, len(places)+8)
	areas = append(areas, folder(gate.Governed, s.Root))
	areas = configured(areas, gate.Governed, z.cfg.Roots, s)
	areas = append(areas, folder(gate.Outside, s.Home))
	areas = configured(areas, gate.Protected, z.cfg.Protected, s)
	areas = configured(areas, gate.Scratch, z.cfg.Scratch, s)
	z.areas = builtIn(areas, s)
}

// survey adds the areas that take the file system to know.
func (z *Zones) survey() {
	if z.surveyed {
		return
	}
	z.surveyed = true
	z.list()
	z.fold = ignoresCase(z.session.Root, z.fold)
	z.areas = append(z.areas, gitAreas(z.session)...)
	z.areas = append(z.areas, linkedAreas(z.areas, z.session.Root)...)
}

// shelters reports whether the home or a governed folder lies in dir.
func (z *Zones) shelters(dir string) bool {
	return slices.ContainsFunc(z.areas, func(a area) bool {
		return (a.zone == gate.Governed || a.zone == gate.Outside) && z.contains(dir, a.dir)
	})
}

func (z *Zones) contains(dir, path string) bool {
	a := folder("", dir)
	return a.match(path, z.fold) >= 0
}

func guards(zone gate.Zone) bool { return zone == gate.Protected || zone == gate.Persistence }
