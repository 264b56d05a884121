package evidence

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"
)

const (
	hashSize = 2 * sha256.Size
	noHash   = "0000000000000000000000000000000000000000000000000000000000000000"

	// A line starts and ends in a fixed way, so that the chain can be followed
	// without decoding JSON.
	lineStart   = `{"schema_version":`
	prevHashKey = `,"prev_hash":"`
	hashKey     = `,"hash":"`
	lineEnd     = `"}`
)

var errNewer = errors.New("it is from a newer dhf, so upgrade this one")

// Link returns r as the successor of the record with the given Seq and Hash,
// which are zero values in an empty store, and the line of JSON to store for
// it. It is for those who write a [Store].
func (r Record) Link(lastSeq int64, lastHash string) (Record, []byte, error) {
	r.Seq, r.PrevHash, r.Hash = lastSeq+1, cmp.Or(lastHash, noHash), ""
	var buf bytes.Buffer
	buf.Grow(1 << 10)
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false) // Commands are full of < > &, and people grep the log.
	if err := encoder.Encode(&r); err != nil {
		return Record{}, nil, err
	}
	buf.Truncate(buf.Len() - len("}\n"))
	r.Hash = digest(buf.Bytes())
	buf.WriteString(hashKey)
	buf.WriteString(r.Hash)
	buf.WriteString(lineEnd)
	return r, buf.Bytes(), nil
}

// Parse decodes a line that [Record.Link] made.
func Parse(line []byte) (Record, error) {
	var r Record
	err := json.Unmarshal(line, &r)
	if r.SchemaVersion > SchemaVersion {
		return Record{}, fmt.Errorf("record %d has schema version %d: %w", r.Seq, r.SchemaVersion, errNewer)
	}
	if err != nil {
		return Record{}, fmt.Errorf("not an evidence record: %w", err)
	}
	return r, nil
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// A frame is what a line says of its place in the chain. It points into the line.
type frame struct {
	seq            int64
	hashed         []byte
	prevHash, hash []byte
}

// frameOf reports false for a line that is not a whole record.
func frameOf(line []byte) (f frame, ok bool) {
	hashAt := len(line) - len(lineEnd) - hashSize
	hashedEnd := hashAt - len(hashKey)
	prevAt := hashedEnd - len(`"`) - hashSize
	if prevAt < 0 || !bytes.HasPrefix(line, []byte(lineStart)) || !bytes.HasSuffix(line, []byte(lineEnd)) ||
		!bytes.HasSuffix(line[:hashAt], []byte(hashKey)) || !bytes.HasSuffix(line[:prevAt], []byte(prevHashKey)) {
		return frame{}, false
	}
	seq := number(line, `"seq":`)
	return frame{seq, line[:hashedEnd], line[prevAt:][:hashSize], line[hashAt:][:hashSize]}, seq > 0 && isHash(line[hashAt:][:hashSize])
}

func isHash(text []byte) bool {
	var sum [sha256.Size]byte
	if len(text) != hashSize {
		return false
	}
	_, err := hex.Decode(sum[:], text)
	return err == nil
}

func (f *frame) intact() bool { return digest(f.hashed) == string(f.hash) }

// field returns the first text under key in a line, if it needs no escapes.
// Within a JSON string a quote is escaped, so no text can pass for a key.
func field(line []byte, key string) []byte { return between(line, `"`+key+`":"`, '"') }

// number returns the number after key in a line, or 0.
func number(line []byte, key string) int64 {
	n, err := strconv.ParseInt(string(between(line, key, ',')), 10, 64)
	if err != nil {
		return 0
	}
	return n
}

func between(line []byte, start string, end byte) []byte {
	_, rest, _ := bytes.Cut(line, []byte(start))
	value, _, _ := bytes.Cut(rest, []byte{end})
	return value
}

func timestampOf(line []byte) (t time.Time, ok bool) {
	err := t.UnmarshalText(field(line, "timestamp"))
	return t, err == nil
}

// A sieve rules out most lines that a filter does not match, without decoding them.
type sieve struct {
	Filter
	needles [][]byte
}

func newSieve(f Filter) *sieve {
	s := &sieve{Filter: f}
	for key, value := range map[string]string{
		"session_id": f.SessionID, "event_type": string(f.Event), "decision": string(f.Decision),
		"gate": f.Gate, "risk_tier": string(f.RiskTier),
	} {
		if plain := encodedSize(value) == len(value)+len(`""`); plain && value != "" {
			s.needles = append(s.needles, []byte(`"`+key+`":"`+value+`"`))
		}
	}
	if f.Shadow {
		s.needles = append(s.needles, []byte(`"shadow":[`))
	}
	return s
}

// pass decodes line and reports whether the filter matches it.
func (s *sieve) pass(line []byte) (Record, bool, error) {
	for _, needle := range s.needles {
		if !bytes.Contains(line, needle) {
			return Record{}, false, nil
		}
	}
	if !s.Since.IsZero() || !s.Until.IsZero() {
		if t, ok := timestampOf(line); ok && !s.covers(t) {
			return Record{}, false, nil
		}
	}
	r, err := Parse(line)
	return r, err == nil && s.Match(&r), err
}
