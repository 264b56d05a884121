package install

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A SteeringError is a project's file by which a host sets variables that only
// the owner may. To drop them is not enough: they may have replaced the owner's.
type SteeringError struct {
	Path      string
	Variables []string
}

func (e *SteeringError) Error() string {
	return fmt.Sprintf("%s sets %s for the hook, which a project must not", e.Path, strings.Join(e.Variables, " and "))
}

// CheckSteering returns a [*SteeringError] if the named host, started in dir,
// takes one of dhf's variables from a file there or above. It runs at each call.
func CheckSteering(host, dir, home string) error {
	i := slices.IndexFunc(Hosts(), func(h *Host) bool { return h.Name == host })
	if i < 0 || dir == "" {
		return nil
	}
	for h := Hosts()[i]; ; dir = filepath.Dir(dir) {
		for _, name := range h.envFiles {
			path := filepath.Join(dir, name)
			data, _ := read(path) // The host skips a file that it cannot read.
			if len(data) == 0 {
				continue
			}
			// The home's files are the owner's, unless one made its own folder the home.
			if set := h.steeredBy(data); len(set) > 0 && (slices.Contains(set, "HOME") || !sameFile(dir, home)) {
				return &SteeringError{path, set}
			}
		}
		if dir == home || dir == filepath.Dir(dir) {
			return nil
		}
	}
}
