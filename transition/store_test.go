package transition_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/transition"
	"github.com/dhfgate/dhf/transition/transitiontest"
)

func TestMemory(t *testing.T) {
	transitiontest.Run(t, func(*testing.T) transition.Store { return transition.NewMemory() })
}

func TestFile(t *testing.T) {
	transitiontest.Run(t, func(t *testing.T) transition.Store {
		t.Helper()
		return transition.NewFile(t.TempDir())
	})
}

func numbered(i int) transition.Key { return transition.Key{SessionID: strconv.Itoa(i), Compaction: 1} }

func TestMain(m *testing.M) {
	if dir := os.Getenv("RACE_DIR"); dir != "" {
		runRacer(dir, os.Args[1], os.Args[2])
		return
	}
	m.Run()
}

// runRacer proposes name under every key once its input closes, and prints each winner.
func runRacer(dir, name, keys string) {
	store := transition.NewFile(dir)
	_, _ = os.Stdin.Read(make([]byte, 1))
	count, _ := strconv.Atoi(keys)
	for i := range count {
		record, err := store.Propose(context.Background(), numbered(i), name)
		if err != nil {
			panic(err)
		}
		fmt.Println(record.Successor)
	}
}

func TestProcessesRaceForOneWinner(t *testing.T) {
	processes, keys := 64, 1000
	if testing.Short() {
		processes, keys = 8, 50
	}
	dir := t.TempDir()
	start, pistol, err := os.Pipe()
	require.NoError(t, err)
	defer start.Close()

	answers := make([][]string, processes)
	var running sync.WaitGroup
	for p := range processes {
		cmd := exec.CommandContext(t.Context(), os.Args[0], strconv.Itoa(p), strconv.Itoa(keys))
		cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), "RACE_DIR="+dir), start, os.Stderr
		output, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		doomed := p%4 == 0
		running.Go(func() {
			for lines := bufio.NewScanner(output); lines.Scan(); {
				answers[p] = append(answers[p], lines.Text())
				if doomed && len(answers[p]) == 1+p*keys/processes/2 {
					_ = cmd.Process.Kill()
				}
			}
			if err := cmd.Wait(); !doomed {
				assert.NoError(t, err)
				assert.Len(t, answers[p], keys)
			}
		})
	}
	require.NoError(t, pistol.Close())
	running.Wait()

	store := transition.NewFile(dir)
	for i := range keys {
		winner, found, err := store.Lookup(t.Context(), numbered(i))
		require.NoError(t, err)
		require.True(t, found)
		for p, got := range answers {
			if i < len(got) {
				require.Equal(t, winner.Successor, got[i], "process %d, key %d", p, i)
			}
		}
	}
}

func BenchmarkLookup(b *testing.B) {
	for _, records := range []int{100, 100_000} {
		b.Run(strconv.Itoa(records), func(b *testing.B) {
			store := transition.NewFile(b.TempDir())
			for i := range records {
				_, err := store.Propose(b.Context(), numbered(i), "successor")
				require.NoError(b, err)
			}
			for i := 0; b.Loop(); i += 7919 {
				if _, found, err := store.Lookup(b.Context(), numbered(i%records)); !found {
					b.Fatal("no record:", err)
				}
			}
		})
	}
}
