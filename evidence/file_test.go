package evidence_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/evidence/evidencetest"
)

func TestStores(t *testing.T) {
	t.Run("memory", func(t *testing.T) {
		evidencetest.Run(t, func(*testing.T) evidence.Store { return evidence.NewMemory() })
	})
	for _, callsPerFile := range []int64{0, 2} {
		t.Run(fmt.Sprint("file of ", callsPerFile), func(t *testing.T) {
			evidencetest.Run(t, func(t *testing.T) evidence.Store {
				t.Helper()
				log, _ := newLog(t, callsPerFile)
				return log
			})
		})
	}
}

func TestTheLogIsForItsOwnerAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no file modes")
	}
	log, dir := newLog(t, 0)
	assert.Empty(t, all(t, log))
	assert.NoDirExists(t, dir, "reading makes nothing")
	fill(t, log, 1)
	for _, path := range append(files(t, dir), dir, filepath.Join(dir, "head")) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
	}
}

func TestALogCutAtEveryByteOfItsLastRecord(t *testing.T) {
	for name, c := range map[string]struct {
		before       int
		acknowledged bool
		callsPerFile int64
	}{
		"by a killed writer":      {before: 2},
		"after it was written":    {before: 2, acknowledged: true},
		"which is its first":      {},
		"which starts a new file": {before: 1, acknowledged: true, callsPerFile: 1},
	} {
		t.Run(name, func(t *testing.T) {
			log, dir := newLog(t, c.callsPerFile)
			headPath := filepath.Join(dir, "head")
			fill(t, log, c.before)
			head, _ := os.ReadFile(headPath) // An empty log has none.
			add(t, log, call("cut"))
			if c.acknowledged {
				head = readFile(t, headPath)
			}
			paths := files(t, dir)
			last := paths[len(paths)-1]
			whole := readFile(t, last)
			start := bytes.LastIndexByte(whole[:len(whole)-1], '\n') + 1
			for size := start; size < len(whole); size++ {
				for _, path := range files(t, dir)[len(paths):] {
					require.NoError(t, os.Remove(path))
				}
				writeFile(t, last, whole[:size])
				writeFile(t, headPath, head)
				torn := size > start && size < len(whole)-1
				if torn {
					require.True(t, requireSound(t, log).Torn)
				}

				add(t, log, call("next"))
				got := requireSound(t, log)
				require.False(t, got.Torn)
				require.Equal(t, torn || size == start && c.acknowledged, got.Sealed == 1, "size %d", size)
				records := all(t, log)
				require.Equal(t, "next", records[len(records)-1].Command)
				require.Equal(t, size == len(whole)-1, slices.ContainsFunc(records, func(r evidence.Record) bool { return r.Command == "cut" }))
			}
		})
	}
}

func TestASealThatIsItselfTorn(t *testing.T) {
	log, dir := newLog(t, 0)
	fill(t, log, 1)
	path, headPath := files(t, dir)[0], filepath.Join(dir, "head")
	head, torn := readFile(t, headPath), append(readFile(t, path), `{"schema_version":1,"se`...)
	writeFile(t, path, torn)
	fill(t, log, 1)
	whole := readFile(t, path)
	for size := len(torn); size < len(whole); size += 3 {
		writeFile(t, path, whole[:size])
		writeFile(t, headPath, head)
		fill(t, log, 1)
		require.Positive(t, requireSound(t, log).Sealed)
	}
}

func TestALastRecordThatAPowerLossLeftAsZeros(t *testing.T) {
	log, dir := newLog(t, 0)
	fill(t, log, 3)
	editLines(t, files(t, dir)[0], func(l lines) lines {
		clear(l[2])
		return l
	})
	want := add(t, evidence.NewFile(dir), call("next"))
	assert.Equal(t, []evidence.Record{want}, last(t, log, evidence.Filter{}, 1))
	assert.Equal(t, 1, requireSound(t, log).Lost)
}

func TestDamageBesideTheRecordsLocksNobodyOut(t *testing.T) {
	for name, damage := range map[string]func(log, head string){
		"no head": func(_, head string) { require.NoError(t, os.Remove(head)) },
		"garbled head": func(_, head string) {
			writeFile(t, head, bytes.Replace(readFile(t, head), []byte(" 3 "), []byte(" 9 "), 1))
		},
		"zeros": func(log, _ string) { writeFile(t, log, append(readFile(t, log), make([]byte, 1<<20)...)) },
		"blank lines": func(log, _ string) {
			writeFile(t, log, bytes.ReplaceAll(readFile(t, log), []byte("\n"), []byte("\n\n")))
		},
		"saved on Windows": func(log, _ string) {
			writeFile(t, log, append([]byte("\uFEFF"), bytes.ReplaceAll(readFile(t, log), []byte("\n"), []byte("\r\n"))...))
		},
		"stray file": func(log, _ string) { writeFile(t, filepath.Join(filepath.Dir(log), "9.jsonl"), []byte("notes")) },
	} {
		t.Run(name, func(t *testing.T) {
			log, dir := newLog(t, 0)
			fill(t, log, 3)
			damage(files(t, dir)[0], filepath.Join(dir, "head"))
			requireSound(t, log)
			fill(t, log, 1)
			got := requireSound(t, log)
			assert.EqualValues(t, 4+got.Sealed, got.Records)
		})
	}
}

func TestAFolderThatCannotBeMadeIsNamedAndThenRecovers(t *testing.T) {
	log, dir := newLog(t, 0)
	writeFile(t, dir, nil)
	_, err := evidence.Append(t.Context(), log, call("ls"))
	require.ErrorContains(t, err, dir)
	require.NoError(t, os.Remove(dir))
	fill(t, log, 1)
	requireSound(t, log)
}

func TestAStoreInUseNoticesWhatOthersDid(t *testing.T) {
	log, dir := newLog(t, 0)
	other := evidence.NewFile(dir)
	other.SegmentSize = 1
	fill(t, log, 3)
	fill(t, other, 1)
	fill(t, log, 3)
	assert.EqualValues(t, 7, requireSound(t, log).Records)

	require.NoError(t, os.RemoveAll(dir))
	fill(t, log, 3)
	assert.EqualValues(t, 3, requireSound(t, log).Records)
}

func TestARecordFromANewerVersion(t *testing.T) {
	log, _ := newLog(t, 0)
	_, err := log.Append(t.Context(), evidence.Record{SchemaVersion: evidence.SchemaVersion + 1})
	require.NoError(t, err)
	fill(t, log, 1)
	requireSound(t, log)
	var errs []error
	for _, err := range log.Records(t.Context(), evidence.Filter{}) {
		errs = append(errs, err)
	}
	assert.ErrorContains(t, errors.Join(errs...), "newer dhf")
}

func TestLinesStartAtTheLastMatches(t *testing.T) {
	log, _ := newLog(t, 3)
	for i := range 20 {
		r := call("ls")
		r.SessionID = fmt.Sprint(i % 2)
		add(t, log, r)
	}
	for _, filter := range []evidence.Filter{{}, {SessionID: "0"}} {
		matches := collect(t, log.Records(t.Context(), filter))
		for n := 1; n < 22; n++ {
			assert.Equal(t, matches[max(0, len(matches)-n):], last(t, log, filter, n))
		}
	}
}

func TestFollowYieldsEachRecordOnceThroughRotationTearsAndPrunes(t *testing.T) {
	log, dir := newLog(t, 5)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	fill(t, log, 2)
	tear := func() {
		paths := files(t, dir)
		last := paths[len(paths)-1]
		writeFile(t, last, append(readFile(t, last), `{"sch`...))
	}
	prune := func(before time.Time) {
		_, err := log.Prune(ctx, before)
		require.NoError(t, err)
	}
	var seq int64
	for line, err := range log.Lines(ctx, evidence.Filter{}, evidence.Span{Follow: true}) {
		if err != nil {
			require.ErrorIs(t, err, context.Canceled)
			break
		}
		r := parse(t, line)
		seq++
		require.Equal(t, seq, r.Seq)
		switch seq {
		case 2:
			prune(r.Timestamp)
		case 3:
			tear()
			fill(t, log, 9)
		case 13:
			prune(time.Now().Add(time.Hour))
		case 14:
			cancel()
		}
	}
	assert.EqualValues(t, 14, seq)
}

func TestPrune(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2020, 1, n, 0, 0, 0, 0, time.UTC) }
	for kept := 1; kept <= 11; kept++ {
		log, _ := newLog(t, 3)
		for n := 1; n <= 10; n++ {
			r := call("ls")
			r.Timestamp = day(n)
			add(t, log, r)
		}
		deleted, err := log.Prune(t.Context(), day(kept))
		require.NoError(t, err)
		assert.EqualValues(t, kept-1, deleted)
		fill(t, log, 1)
		assert.EqualValues(t, kept, requireSound(t, log).First)

		_, err = log.Prune(t.Context(), time.Now().Add(time.Hour))
		require.NoError(t, err)
		fill(t, log, 1)
		assert.EqualValues(t, 2, requireSound(t, log).Records, "the prune's own record, and the call")
	}
}
