package scope

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
)

// Worktree returns the zone of path as the place for a new git worktree, which
// may also be a new folder beside the root. Such a folder is governed for the
// rest of the call.
func (z *Zones) Worktree(ctx context.Context, path string) gate.Zone {
	zone := z.Zone(ctx, path, gate.Writes)
	if zone != gate.Outside || !z.newBesideRoot(path) || len(z.Guarded(path)) > 0 {
		return zone
	}
	z.areas = append(z.areas, folder(gate.Governed, path))
	return gate.Governed
}

// newBesideRoot reports whether path is a new folder beside the root, or a new
// one inside a folder there that is new or already holds a worktree.
func (z *Zones) newBesideRoot(path string) bool {
	parent := filepath.Dir(z.session.Root)
	rest, ok := below(parent, path)
	if !ok || exists(path) {
		return false
	}
	name, _, _ := strings.Cut(rest, "/")
	neighbour := filepath.Join(parent, name)
	return !exists(neighbour) || z.shelters(neighbour)
}

// gitAreas returns the workspace's git hooks and settings, and its worktrees.
func gitAreas(s *gate.Session) []area {
	repo, ok := git.Find(s.Root)
	if !ok {
		// These are live as soon as the folder becomes a repository.
		dir := filepath.Join(s.Root, ".git")
		repo = git.Repo{Root: s.Root, Dir: dir, Common: dir}
	}
	areas := []area{
		{zone: gate.Persistence, dir: repo.Common, names: []string{"hooks", "modules/**/hooks"}},
		{zone: gate.Protected, dir: repo.Common, names: []string{"config", "config.worktree", "worktrees/*/config.worktree", "modules/**/config"}},
	}
	if repo.Common != repo.Dir {
		// Hosts also load the main worktree's settings. The root's own link to the
		// repository is guarded so that an agent cannot leave its root by removing it.
		areas = append(areas, area{zone: gate.Protected, dir: filepath.Dir(repo.Common), names: projectSettings},
			folder(gate.Protected, filepath.Join(repo.Root, ".git")))
	}
	if dir := repo.HooksPath(s.Home); dir != "" && dir != repo.Root {
		areas = append(areas, folder(gate.Persistence, dir))
	}

	// An agent can write the files that name worktrees. So the repository must
	// list the root, and each of the others must name the repository in turn.
	worktrees := repo.Worktrees()
	if !slices.Contains(worktrees, s.Root) {
		return areas
	}
	for _, root := range worktrees {
		if other, ok := git.At(root); ok && other.Common == repo.Common && root != s.Root {
			areas = append(areas, folder(gate.Governed, root))
		}
	}
	return areas
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
