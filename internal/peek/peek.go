// Package peek reads single fields from compact JSON without decoding it, at a
// small part of the cost. Each function finds the first key of its name at any
// depth. Within a JSON string a quote is escaped, so no text can pass for a key.
package peek

import (
	"bytes"
	"strconv"
	"time"
)

// Word returns the string under key, which must need no escapes, or nothing.
func Word(line []byte, key string) []byte { return between(line, `"`+key+`":"`, '"') }

// Number returns the whole number under key, which must not be the last, or 0.
func Number(line []byte, key string) int64 {
	n, err := strconv.ParseInt(string(between(line, `"`+key+`":`, ',')), 10, 64)
	if err != nil {
		return 0
	}
	return n
}

// Time returns the RFC 3339 time under key, and whether there is one.
func Time(line []byte, key string) (t time.Time, ok bool) {
	err := t.UnmarshalText(Word(line, key))
	return t, err == nil
}

// Has reports whether line has key.
func Has(line []byte, key string) bool { return bytes.Contains(line, []byte(`"`+key+`":`)) }

func between(line []byte, start string, end byte) []byte {
	_, rest, _ := bytes.Cut(line, []byte(start))
	value, _, _ := bytes.Cut(rest, []byte{end})
	return value
}
