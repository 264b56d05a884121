package evidence_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
)

// sizeLimit is the variable that limits the files of a writer process. In the
// test's own process, a limit would also hit the log that go test keeps.
const sizeLimit = "FILE_SIZE_LIMIT"

func init() {
	if size, err := strconv.ParseUint(os.Getenv(sizeLimit), 10, 64); err == nil {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}); err != nil {
			panic(err)
		}
	}
}

// A limit on the size of files fails a write part way, as a full disk does.
func TestAFullDiskIsNamedLeavesNothingAndRecovers(t *testing.T) {
	log, dir := newLog(t, 0)
	fill(t, log, 3)
	path := files(t, dir)[0]
	before := readFile(t, path)

	for _, room := range []int{0, 1, 300} {
		var stderr strings.Builder
		cmd := writer(t, dir, 1, 1)
		cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprint(sizeLimit, "=", len(before)+room)), &stderr
		assert.Error(t, cmd.Run())
		assert.Contains(t, stderr.String(), path)
		assert.Equal(t, before, readFile(t, path))
	}
	fill(t, log, 1)
	assert.EqualValues(t, 4, requireSound(t, log).Records)
}

func TestPruneMakesRoomOnAFullDisk(t *testing.T) {
	log, dir := newLog(t, 1)
	require.NoError(t, os.Mkdir(dir, 0o700))
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprint("size=", 8*os.Getpagesize())); err != nil {
		t.Skip("a small disk cannot be mounted:", err)
	}
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	var err error
	for err == nil {
		_, err = evidence.Append(t.Context(), log, call("filling"))
	}
	require.ErrorIs(t, err, syscall.ENOSPC)

	_, err = log.Prune(t.Context(), time.Now())
	require.NoError(t, err)
	fill(t, log, 1)
	assert.EqualValues(t, 2, requireSound(t, log).Records)
}

func TestAnUnwritableFolderIsNamedAndRecovers(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write anywhere")
	}
	log, dir := newLog(t, 1)
	fill(t, log, 1)
	require.NoError(t, os.Chmod(dir, 0o500))
	_, err := evidence.Append(t.Context(), log, call("refused"))
	assert.ErrorContains(t, err, dir)
	requireSound(t, log)
	require.NoError(t, os.Chmod(dir, 0o700))
	fill(t, log, 1)
	assert.EqualValues(t, 2, requireSound(t, log).Records)
}
