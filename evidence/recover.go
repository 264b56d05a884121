package evidence

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
)

// maxSeq is beyond any real log. To count on from there could overflow.
const maxSeq = 1 << 53

// recover finds the end of the chain when the head cannot be relied on: after
// a killed writer, a loss of power, a prune or an edit. It mends a torn end, but
// carries any other damage forward, where [Verify] still finds it.
func (f *File) recover(acknowledged head) (*tail, error) {
	segments, err := f.segments()
	if err != nil {
		return nil, err
	}
	if len(segments) == 0 || segments[len(segments)-1] < acknowledged.segment {
		segments = append(segments, max(acknowledged.segment, 1))
	}
	t, err := f.openTail(head{segment: segments[len(segments)-1]}, os.O_CREATE)
	if err != nil {
		return nil, err
	}
	rest, err := t.findLast()
	for _, segment := range slices.Backward(segments[:len(segments)-1]) {
		if err != nil || t.seq > 0 {
			break
		}
		err = f.continueFrom(segment, t)
	}
	if err == nil {
		err = t.mend(rest, acknowledged)
	}
	if err != nil {
		return nil, errors.Join(err, t.file.Close())
	}
	return t, nil
}

// continueFrom makes t, whose file has no record yet, follow an older file.
func (f *File) continueFrom(segment int64, t *tail) error {
	older, err := f.openTail(head{segment: segment}, 0)
	if err != nil {
		return err
	}
	defer older.file.Close()
	_, err = older.findLast()
	t.seq, t.hash = older.seq, older.hash
	return err
}

// findLast notes the last record of t's file, and returns the bytes after it,
// from the record's own line break on.
func (t *tail) findLast() (rest []byte, err error) {
	for window := int64(4 * MaxRecordSize); ; window *= 4 {
		start := max(0, t.size-window)
		data := make([]byte, t.size-start)
		if _, err := t.file.ReadAt(data, start); err != nil {
			return nil, err
		}
		for end := len(data); end > 0; {
			begin := bytes.LastIndexByte(data[:end], '\n') + 1
			if last, ok := frameOf(trimLine(data[begin:end])); ok && last.seq < maxSeq && (begin > 0 || start == 0) {
				t.seq, t.hash = last.seq, string(last.hash)
				return data[end:], nil
			}
			end = begin - 1
		}
		if start == 0 {
			return append([]byte{'\n'}, data...), nil
		}
	}
}

// mend makes the file ready for a record, given the bytes after its last one.
func (t *tail) mend(rest []byte, acknowledged head) error {
	torn := newTear()
	for line := range bytes.Lines(rest) {
		torn.add(trimLine(line))
	}
	seal := Record{Event: LogSeal, SealedDigest: torn.digest()}
	switch {
	case acknowledged.seq == t.seq+1 && bytes.Count(rest, []byte{'\n'}) <= 1:
		seal.LostSeq = acknowledged.seq
		seal.Reason = fmt.Sprintf("Record %d was cut short after it was written, and is lost. Sealed the %d bytes left of it.", seal.LostSeq, torn.size)
	case acknowledged.seq <= t.seq && torn.size > 0:
		seal.Reason = fmt.Sprintf("Sealed %d bytes that a writer left unfinished.", torn.size)
	}
	if acknowledged.seq >= t.seq {
		t.seq, t.hash = acknowledged.seq, acknowledged.hash
	}
	if !bytes.HasSuffix(rest, []byte{'\n'}) {
		if err := t.write(nil, false); err != nil {
			return err
		}
	}
	if seal.Reason == "" {
		return nil
	}
	if err := seal.prepare(); err != nil {
		return err
	}
	_, err := t.append(seal)
	return err
}
