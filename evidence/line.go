package evidence

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/dhfgate/dhf/internal/peek"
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

// Link returns r as the successor of the record with the given Seq and Hash,
// which are zero values in an empty store, and the line of JSON to store for
// it. It is for those who write a [Store].
func (r Record) Link(lastSeq int64, lastHash string) (Record, []byte, error) {
	r.Seq, r.PrevHash, r.Hash = lastSeq+1, cmp.Or(lastHash, noHash), ""
	var buf bytes.Buffer
	buf.Grow(2 << 10)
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
	if err := checkVersion(line); err != nil {
		return Record{}, err
	}
	var r Record
	if err := json.Unmarshal(line, &r); err != nil {
		return Record{}, fmt.Errorf("not an evidence record: %w", err)
	}
	return r, nil
}

func checkVersion(line []byte) error {
	if version := peek.Number(line, "schema_version"); version > SchemaVersion {
		return fmt.Errorf("record %d has schema version %d, from a newer dhf: upgrade this one", peek.Number(line, "seq"), version)
	}
	return nil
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
	seq := peek.Number(line, "seq")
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
