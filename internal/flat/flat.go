// Package flat writes a sequence of strings and counts in a form that a process
// which has just started reads in microseconds: without reflection, and without
// copying. Each item is a decimal number and a space; a string's bytes follow
// its length.
package flat

import (
	"errors"
	"strconv"
	"strings"
)

// ErrDamaged means that the data is not what a [Writer] wrote.
var ErrDamaged = errors.New("the data is damaged")

// A Writer collects items. The zero value is ready to use.
type Writer struct{ Data []byte }

// Count adds the number of items or groups of items that follow.
func (w *Writer) Count(n int) { w.Data = append(strconv.AppendInt(w.Data, int64(n), 10), ' ') }

// Strings adds each string as one item.
func (w *Writer) Strings(items ...string) {
	for _, item := range items {
		w.Count(len(item))
		w.Data = append(w.Data, item...)
	}
}

// A Reader takes items in the order in which they were written. After a fault
// it gives zero values, and [Reader.Close] reports it.
type Reader struct {
	rest    string
	damaged bool
}

// NewReader returns a reader of data.
func NewReader(data string) *Reader { return &Reader{rest: data} }

// Count takes a count. It is never more than the bytes that are left, so that
// it is safe to allocate by.
func (r *Reader) Count() int {
	digits, rest, found := strings.Cut(r.rest, " ")
	n, err := strconv.Atoi(digits)
	if !found || err != nil || n < 0 || n > len(rest) {
		r.rest, r.damaged = "", true
		return 0
	}
	r.rest = rest
	return n
}

// Next takes a string.
func (r *Reader) Next() string {
	n := r.Count()
	item := r.rest[:n]
	r.rest = r.rest[n:]
	return item
}

// Close returns [ErrDamaged] unless exactly the items that were written were taken.
func (r *Reader) Close() error {
	if r.damaged || r.rest != "" {
		return ErrDamaged
	}
	return nil
}
