//go:build unix

package effect_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Opening a named pipe would wait for a writer, and the test with it.
func TestPipesAndDevicesAreNeverOpened(t *testing.T) {
	w := newWorkspace(t)
	require.NoError(t, syscall.Mkfifo(w.Path("pipe"), 0o600))
	for _, line := range []string{"./pipe", "sh pipe", "cat pipe | sh", "make -f pipe", ". pipe; ls pipe/*", "sh < /dev/zero", `sh -c "$(cat /dev/random)"`} {
		assert.Equal(t, []string{"run"}, w.summary(line), line)
	}
}
