package evidence_test

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
)

const (
	writerArg    = "write-records"
	callsPerFile = 500
)

// TestMain lets the test binary stand in for a hook process.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == writerArg {
		count, _ := strconv.Atoi(os.Args[4])
		if err := write(os.Args[2], os.Args[3], count); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// write appends numbered calls, and prints each number once it is acknowledged.
func write(dir, session string, count int) error {
	log := evidence.NewFile(dir)
	log.SegmentSize = callsPerFile * callSize
	for i := range count {
		r := call(strconv.Itoa(i))
		r.SessionID = session
		if _, err := evidence.Append(context.Background(), log, r); err != nil {
			return err
		}
		fmt.Println(i)
	}
	return nil
}

func writer(t *testing.T, dir string, session, count int) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], writerArg, dir, strconv.Itoa(session), strconv.Itoa(count))
	cmd.Stderr = os.Stderr
	return cmd
}

// countInOrder returns how many calls each writer has in the log.
func countInOrder(t *testing.T, log *evidence.File) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for r, err := range log.Records(t.Context(), evidence.Filter{Event: evidence.GuardrailDecision}) {
		require.NoError(t, err)
		if r.Command != "next" {
			require.Equal(t, strconv.Itoa(counts[r.SessionID]), r.Command)
			counts[r.SessionID]++
		}
	}
	return counts
}

func TestManyProcessesLoseAndMixNothing(t *testing.T) {
	processes, each := 32, 1000
	if testing.Short() {
		processes, each = 8, 100
	}
	log, dir := newLog(t, callsPerFile)
	var group sync.WaitGroup
	for session := range processes {
		group.Go(func() { assert.NoError(t, writer(t, dir, session, each).Run()) })
	}
	group.Go(func() {
		for range 5 { // A reader among the writers sees no fault.
			time.Sleep(50 * time.Millisecond)
			got, err := evidence.Verify(t.Context(), log)
			assert.NoError(t, err)
			assert.Nil(t, got.Fault)
		}
	})
	group.Wait()

	got := requireSound(t, log)
	assert.EqualValues(t, processes*each, got.Records)
	assert.Zero(t, got.Sealed)
	assert.Greater(t, len(files(t, dir)), 1)
	counts := countInOrder(t, log)
	for session := range processes {
		assert.Equal(t, each, counts[strconv.Itoa(session)])
	}
}

func TestKilledWritersLoseNoAcknowledgedRecord(t *testing.T) {
	const killsPerLog = 50
	logs := 10
	if testing.Short() {
		logs = 1
	}
	for range logs {
		log, dir := newLog(t, callsPerFile)
		var acknowledged [killsPerLog]int
		for session := range killsPerLog {
			cmd := writer(t, dir, session, math.MaxInt32)
			out, err := cmd.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			for lines := bufio.NewScanner(out); lines.Scan(); {
				if acknowledged[session]++; acknowledged[session] == 1 {
					time.Sleep(time.Duration(session) * 7 * time.Microsecond)
					require.NoError(t, cmd.Process.Kill())
				}
			}
			require.Error(t, cmd.Wait())
			add(t, log, call("next"))
			requireSound(t, log)
		}
		counts := countInOrder(t, log)
		for session, n := range acknowledged {
			require.Positive(t, n)
			require.GreaterOrEqual(t, counts[strconv.Itoa(session)], n)
		}
	}
}
