package evidence

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"os"
	"path/filepath"

	"github.com/dhfgate/dhf/internal/peek"
)

// An Audit is the result of checking a chain.
type Audit struct {
	// Records counts the records, from the one whose Seq is First.
	Records int64 `json:"records"`
	First   int64 `json:"first,omitempty"`
	// Hash is that of the last record. Kept elsewhere, it pins all before it.
	Hash string `json:"hash,omitempty"`
	// Sealed counts the torn lines that a [LogSeal] accounts for.
	Sealed int `json:"sealed"`
	// Lost counts those of them that had been whole records, and were cut short later.
	Lost int `json:"lost,omitempty"`
	// Torn means that the log ends in a torn line, which the next append seals.
	Torn bool `json:"torn,omitempty"`
	// Fault is the first break in the chain, and nil if it is sound.
	Fault *Fault `json:"fault,omitempty"`
}

// A Fault is a break in a chain.
type Fault struct {
	// Kind is "edited", "removed", "reordered" or "inserted".
	Kind string `json:"kind"`
	// Seq is the first record affected, and Through the last of those removed.
	Seq     int64 `json:"seq"`
	Through int64 `json:"through,omitempty"`
	// ID is that of the record, if it is still there.
	ID string `json:"id,omitempty"`
	// Path and Line say where the break shows, in a [File].
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
}

const (
	edited    = "edited"
	removed   = "removed"
	reordered = "reordered"
	inserted  = "inserted"
)

// String says what happened to which record, and where.
func (f *Fault) String() string {
	record := fmt.Sprintf("record %d", f.Seq)
	if f.ID != "" {
		record += " (" + f.ID + ")"
	}
	s := record + " was " + f.Kind
	if f.Kind == inserted {
		s = "a line was inserted before " + record
	} else if f.Through > f.Seq {
		s = fmt.Sprintf("records %d to %d were removed", f.Seq, f.Through)
	}
	if f.Path != "" {
		s = fmt.Sprintf("%s:%d: %s", f.Path, f.Line, s)
	}
	return s
}

// Verify checks the chain of any store. An error means that it could not be
// read. The hashes have no key, so they show accidents and careless edits, but
// not a chain that was computed anew.
func Verify(ctx context.Context, s Store) (Audit, error) {
	if f, ok := s.(*File); ok {
		return f.verify(ctx)
	}
	a := auditor{torn: newTear()}
	for r, err := range s.Records(ctx, Filter{}) {
		if err != nil {
			return Audit{}, err
		}
		relinked, line, err := r.Link(r.Seq-1, r.PrevHash)
		if err != nil {
			return Audit{}, err
		}
		a.read(bytes.Replace(line, []byte(relinked.Hash), []byte(r.Hash), 1))
	}
	if _, ok := s.(*Memory); ok {
		a.pruned = a.First - 1 // It forgets its oldest records by design.
	}
	return a.finish(), nil
}

// verify works on the very bytes of the files, and holds their end against the head.
func (f *File) verify(ctx context.Context) (Audit, error) {
	a := auditor{torn: newTear()}
	if file, err := os.Open(filepath.Join(f.dir, headName)); err == nil {
		a.acknowledged = readHead(file)
		file.Close()
	}
	var segment int64
	err := f.scan(ctx, place{}, func(line []byte, at place) error {
		if at.segment != segment {
			segment, a.here.Path = at.segment, f.path(at.segment)
		}
		a.here.Line, a.unfinished = at.line, line[len(line)-1] != '\n'
		a.read(trimLine(line))
		return nil
	})
	if err != nil {
		return Audit{}, err
	}
	return a.finish(), nil
}

// An auditor follows a chain line by line.
type auditor struct {
	Audit
	acknowledged head
	here         Fault // the place of the current line
	unfinished   bool  // the current line has no line break

	seq    int64 // of the last record
	start  Fault // the place of the first record
	pruned int64 // the last record that a prune accounts for
	torn   *tear // the lines since the last record that are none
	tornAt Fault
}

func (a *auditor) read(line []byte) {
	f, ok := frameOf(line)
	if !ok {
		if a.torn.size == 0 {
			a.tornAt = a.here
		}
		a.torn.add(line)
		return
	}
	if a.Records == 0 {
		a.First, a.start, a.seq = f.seq, a.here, f.seq-1 // finish asks for the records before it.
	}
	switch Event(peek.Word(line, "event_type")) {
	case LogPrune:
		a.pruned = max(a.pruned, peek.Number(line, "pruned_through"))
	case LogSeal:
		a.seal(&f, line)
	}
	if a.Fault == nil {
		a.Fault = a.judge(&f, line)
	} else if a.Fault.Kind == removed && f.seq == a.Fault.Seq {
		a.Fault = a.here.of(reordered, f.seq, line)
	}
	a.Records++
	a.seq, a.Hash = f.seq, string(f.hash)
}

// seal accounts for the torn lines before a seal, and the record lost in them.
func (a *auditor) seal(f *frame, line []byte) {
	a.Sealed++
	if string(peek.Word(line, "sealed_digest")) == a.torn.digest() {
		a.torn = newTear()
	}
	if lost := peek.Number(line, "lost_seq"); lost > 0 && (lost == a.seq+1 || a.Records == 0) {
		a.Lost++
		a.First, a.seq, a.Hash = min(a.First, lost), lost, string(f.prevHash)
	}
}

// judge returns the fault that shows at a record, if any.
func (a *auditor) judge(f *frame, line []byte) *Fault {
	next := a.seq + 1
	switch {
	case a.torn.size > 0 && a.Records == 0 && f.seq > 1:
		a.First--
		return a.tornAt.of(edited, f.seq-1, nil)
	case a.torn.size > 0 && f.seq > next:
		return a.tornAt.of(edited, next, nil)
	case a.torn.size > 0:
		return a.tornAt.of(inserted, f.seq, line)
	case !f.intact():
		return a.here.of(edited, next, line)
	case f.seq > next:
		return a.here.gap(next, f.seq-1)
	case f.seq < a.First:
		return a.here.of(reordered, f.seq, line)
	case f.seq < next:
		return a.here.of(inserted, next, nil)
	case a.Records > 0 && string(f.prevHash) != a.Hash:
		return a.here.of(edited, a.seq, nil) // and given a new hash
	case f.seq == a.acknowledged.seq && string(f.hash) != a.acknowledged.hash:
		return a.here.of(edited, f.seq, line)
	}
	return nil
}

func (a *auditor) finish() Audit {
	missing := a.acknowledged.seq - a.seq
	switch {
	case a.First > a.pruned+1 && (a.Fault == nil || a.Fault.Seq >= a.First):
		a.Fault = a.start.gap(a.pruned+1, a.First-1)
	case a.Fault != nil:
	case a.torn.size > 0 && (missing <= 0 || missing == 1 && a.unfinished):
		a.Torn = true
	case a.torn.size > 0 && missing == 1:
		a.Fault = a.tornAt.of(edited, a.seq+1, nil)
	case missing > 0:
		a.here.Line++
		a.Fault = a.here.gap(a.seq+1, a.acknowledged.seq)
	}
	return a.Audit
}

// of returns a fault at the place of f.
func (f Fault) of(kind string, seq int64, line []byte) *Fault {
	f.Kind, f.Seq, f.ID = kind, seq, string(peek.Word(line, "id"))
	return &f
}

func (f Fault) gap(from, through int64) *Fault {
	f.Through = through
	return f.of(removed, from, nil)
}

// A tear sums up the lines between two records, without their line breaks.
type tear struct {
	size int
	sum  hash.Hash
}

func newTear() *tear { return &tear{sum: sha256.New()} }

func (t *tear) add(line []byte) {
	t.size += len(line)
	t.sum.Write(line)
}

func (t *tear) digest() string { return hex.EncodeToString(t.sum.Sum(nil)) }
