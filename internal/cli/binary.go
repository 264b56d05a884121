package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/dhfgate/dhf/internal/realpath"
)

// hookBinary returns the absolute path to register: of custom, or else of dhf.
func hookBinary(custom string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	onPath, notOnPath := exec.LookPath("dhf")
	switch {
	case custom != "":
		return customBinary(custom, notOnPath == nil)
	case notOnPath == nil && realpath.Of(onPath) == realpath.Of(self):
		return onPath, nil // A package manager's link outlives the version that it leads to.
	case madeByGoRun(self):
		return "", errors.New(`this binary was made by "go run" and will not last, and a missing hook blocks every call: use "go install" or "go build"`)
	}
	return self, nil
}

// madeByGoRun reports whether path lies in the go command's work folder or its cache.
func madeByGoRun(path string) bool {
	return regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`).MatchString(filepath.ToSlash(path))
}

func customBinary(name string, dhfOnPath bool) (string, error) {
	binary, err := exec.LookPath(name)
	if err == nil {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return "", fmt.Errorf("--binary: %w", err)
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(realpath.Of(binary)), "dhf")); err != nil && !dhfOnPath {
		return "", errors.New("a custom hook tells agents to run dhf: put dhf on PATH, or beside the hook's binary")
	}
	return binary, nil
}
