package evidence_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
)

type lines = [][]byte

func replace(i int, old, with string) func(lines) lines {
	return func(l lines) lines {
		l[i] = bytes.Replace(l[i], []byte(old), []byte(with), 1)
		return l
	}
}

func remove(i, j int) func(lines) lines {
	return func(l lines) lines { return slices.Delete(l, i, j) }
}

func swap(i, j int) func(lines) lines {
	return func(l lines) lines {
		l[i], l[j] = l[j], l[i]
		return l
	}
}

func rehash(t *testing.T, i int) func(lines) lines {
	t.Helper()
	return func(l lines) lines {
		r := parse(t, l[i])
		r.Command = "forged"
		l[i] = append(line(t, r), '\n')
		return l
	}
}

func TestVerifyNamesTheFirstFaultAlsoAfterMoreCalls(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(lines) lines
		kind string
		seq  int64
	}{
		"first edited":         {replace(0, "allow", "block"), "edited", 1},
		"middle edited":        {replace(2, "allow", "block"), "edited", 3},
		"last edited":          {replace(4, "allow", "block"), "edited", 5},
		"last made longer":     {replace(4, "allow", "allowed"), "edited", 5},
		"last renumbered":      {replace(4, `"seq":5`, `"seq":50`), "edited", 5},
		"last hash garbled":    {replace(4, `,"hash":"`, `,"hash":"\`), "edited", 5},
		"first garbled":        {replace(0, "{", ""), "edited", 1},
		"middle garbled":       {replace(2, "{", ""), "edited", 3},
		"last garbled":         {replace(4, "{", ""), "edited", 5},
		"middle hashed anew":   {rehash(t, 2), "edited", 3},
		"last hashed anew":     {rehash(t, 4), "edited", 5},
		"first removed":        {remove(0, 1), "removed", 1},
		"middle removed":       {remove(1, 3), "removed", 2},
		"end removed":          {remove(3, 5), "removed", 4},
		"all removed":          {remove(0, 5), "removed", 1},
		"first two swapped":    {swap(0, 1), "reordered", 1},
		"middle swapped":       {swap(1, 3), "reordered", 2},
		"last two swapped":     {swap(3, 4), "reordered", 4},
		"repeated":             {func(l lines) lines { return slices.Insert(l, 2, l[1]) }, "inserted", 3},
		"text inserted":        {replace(2, "{", "a note\n{"), "inserted", 3},
		"edited, then removed": {func(l lines) lines { return remove(3, 4)(replace(1, "call", "ball")(l)) }, "edited", 2},
	} {
		t.Run(name, func(t *testing.T) {
			log, dir := newLog(t, 0)
			fill(t, log, 5)
			editLines(t, files(t, dir)[0], c.edit)
			for range 2 {
				fault := audit(t, log).Fault
				require.NotNil(t, fault)
				assert.Equal(t, c.kind, fault.Kind, fault.String())
				assert.Equal(t, c.seq, fault.Seq, fault.String())
				fill(t, log, 2)
			}
		})
	}
}

func TestVerifyMissesNoChangedByte(t *testing.T) {
	log, dir := newLog(t, 0)
	fill(t, log, 3)
	path := files(t, dir)[0]
	whole := readFile(t, path)
	for i := range len(whole) - 1 { // A changed last line break is a torn line.
		changed := slices.Clone(whole)
		changed[i] ^= 1
		writeFile(t, path, changed)
		fault := audit(t, log).Fault
		require.NotNil(t, fault, "byte %d", i)
		require.EqualValues(t, bytes.Count(whole[:i], []byte("\n"))+1, fault.Seq, "byte %d: %v", i, fault)
	}
}

func TestVerifyMissesNoDeletedFile(t *testing.T) {
	for i := range 3 {
		log, dir := newLog(t, 2)
		fill(t, log, 6)
		require.NoError(t, os.Remove(files(t, dir)[i]))
		for range 2 {
			fault := audit(t, log).Fault
			require.NotNil(t, fault)
			assert.Equal(t, []any{"removed", int64(2*i + 1), int64(2*i + 2)}, []any{fault.Kind, fault.Seq, fault.Through})
			fill(t, log, 1)
		}
	}
}

func TestRemovingTheLastRecordLeavesATrace(t *testing.T) {
	log, dir := newLog(t, 0)
	fill(t, log, 3)
	editLines(t, files(t, dir)[0], remove(2, 3))
	assert.Contains(t, audit(t, log).Fault.String(), ".jsonl:3: record 3 was removed")
	fill(t, log, 1)
	assert.Equal(t, 1, requireSound(t, log).Lost)
	assert.Contains(t, all(t, log)[2].Reason, "is lost")
}

func TestAPruneExcusesOnlyWhatItDeleted(t *testing.T) {
	log, dir := newLog(t, 0)
	old := call("old")
	old.Timestamp = time.Now().Add(-time.Hour)
	add(t, log, old)
	fill(t, log, 2)
	_, err := log.Prune(t.Context(), time.Now().Add(-time.Minute))
	require.NoError(t, err)
	editLines(t, files(t, dir)[0], remove(0, 1))
	assert.Contains(t, audit(t, log).Fault.String(), "record 2 was removed")
}

// Whatever the files hold, a call is recorded and can be read back.
func FuzzFile(f *testing.F) {
	log, dir := newLog(f, 0)
	fill(f, log, 2)
	whole, head := readFile(f, files(f, dir)[0]), readFile(f, filepath.Join(dir, "head"))
	f.Add(whole, head)
	f.Add(whole[:len(whole)-9], []byte{})
	f.Fuzz(func(t *testing.T, records, head []byte) {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, "000000000001.jsonl"), records)
		writeFile(t, filepath.Join(dir, "head"), head)
		log := evidence.NewFile(dir)
		before := audit(t, log)
		want := add(t, log, call("ls"))
		require.Equal(t, []evidence.Record{want}, last(t, log, evidence.Filter{}, 1))
		if before.Fault == nil {
			requireSound(t, log)
		}
	})
}
