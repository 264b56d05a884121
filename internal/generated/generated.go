// Package generated tests that a generated file is current, and rewrites it for
// go generate.
package generated

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the generated files")

// Check requires that the file at path holds want, which it first writes there
// if the test runs with -update. A checkout may have changed the line endings.
func Check(t *testing.T, path string, want []byte) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, want, 0o644))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	current := bytes.Equal(want, got) || bytes.Equal(want, bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")))
	assert.True(t, current, "%s is stale: run go generate ./...", path)
}
