package evidence

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	headName    = "head"
	headVersion = "1"
	headSize    = 256 // fixed, so that one write replaces all of it
	checkSize   = 16

	segmentDigits = 12
	segmentSuffix = ".jsonl"
)

// A head says where the log ended after the last append. It spares the next
// append a search, and shows if records are taken from the end. It may lag
// behind the log or be lost. The zero value says nothing.
type head struct {
	segment int64 // names the last file
	size    int64 // of that file
	seq     int64
	hash    string
}

func (h head) encode() []byte {
	data := append(make([]byte, 0, headSize), headVersion...)
	for _, n := range [...]int64{h.segment, h.size, h.seq} {
		data = strconv.AppendInt(append(data, ' '), n, 10)
	}
	data = append(append(data, ' '), h.hash...)
	check := digest(data)[:checkSize]
	data = append(append(data, ' '), check...)
	for len(data) < headSize-1 {
		data = append(data, ' ')
	}
	return append(data, '\n')
}

func readHead(file io.ReaderAt) (h head) {
	data := make([]byte, headSize)
	if _, err := file.ReadAt(data, 0); err != nil {
		return head{}
	}
	words := strings.SplitN(string(data), " ", 6)
	if len(words) < 6 {
		return head{}
	}
	for i, n := range [...]*int64{&h.segment, &h.size, &h.seq} {
		*n, _ = strconv.ParseInt(words[1+i], 10, 64) // The comparison below catches any fault.
	}
	if h.hash = words[4]; !isHash([]byte(h.hash)) || !bytes.Equal(h.encode(), data) {
		return head{}
	}
	return h
}

// path returns the name of the file that was started with the record seq.
func (f *File) path(seq int64) string {
	digits := strconv.FormatInt(seq, 10)
	return filepath.Join(f.dir, strings.Repeat("0", max(0, segmentDigits-len(digits)))+digits+segmentSuffix)
}

// segments lists the log's files, oldest first.
func (f *File) segments() ([]int64, error) {
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var segments []int64
	for _, entry := range entries {
		seq, _ := strconv.ParseInt(strings.TrimSuffix(entry.Name(), segmentSuffix), 10, 64)
		if seq > 0 && filepath.Base(f.path(seq)) == entry.Name() {
			segments = append(segments, seq)
		}
	}
	slices.Sort(segments)
	return segments, err
}
