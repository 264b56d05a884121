//go:build unix

package policy_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/policy"
)

func TestNeverWaitsOrSkips(t *testing.T) {
	tests := map[string]func(path string) error{
		"not a regular file": func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"no such file":       func(path string) error { return os.Symlink("gone", path) },
		"limit of 64 KiB": func(path string) error {
			return os.WriteFile(path, make([]byte, 2<<20), 0o600)
		},
	}
	for want, create := range tests {
		root := tempDir(t)
		require.NoError(t, os.Mkdir(filepath.Join(root, ".dhf"), 0o700))
		require.NoError(t, create(filepath.Join(root, ".dhf", "policy.yaml")))
		set, err := policy.Load(policy.Source{}, nil)
		require.NoError(t, err)
		_, err = set.For(root, root)
		assert.ErrorContains(t, err, want)
	}
}
