package ledger

import (
	"path/filepath"

	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Mount is a folder of this machine that a container can change.
type Mount struct {
	Source string // resolved
	Target string // in the container
}

// removeMounted records a guest's deletion of a tree, if that lies in a mount.
func (c *Cause) removeMounted(path string, reach Reach) {
	if !isRooted(path) {
		path = filepath.Join(c.Dir, path)
	}
	if filepath.Base(path) == "*" { // The container's files are not there to match it.
		path = filepath.Dir(path)
	}
	var innermost Mount
	var below string
	for _, mount := range c.Mounts {
		if rel, ok := realpath.Below(mount.Target, filepath.Clean(path)); ok && len(mount.Target) > len(innermost.Target) {
			innermost, below = mount, rel
		}
	}
	if source := filepath.Join(innermost.Source, below); source != "" && word.Known(source) {
		host := *c
		host.Guest = false
		host.Remove(source, reach)
	}
}
