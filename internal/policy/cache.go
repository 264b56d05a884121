package policy

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/flat"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/tier"
)

// cacheFormat heads each entry of the cache.
const cacheFormat = "dhf policy cache 1"

// A cache keeps checked policies in a folder, so that a new process parses no
// YAML and compiles no CEL. A fault in it costs only that time. "" keeps nothing.
//
// There is one entry for each policy file and program, which holds a key, the
// file's plain form, its compiled rules and a checksum.
type cache string

// A program identifies the running build, for which alone an entry is good.
type program struct{ path, build string }

var thisProgram = sync.OnceValues(func() (program, error) {
	path, err := os.Executable()
	if err != nil {
		return program{}, err
	}
	// On Linux this is the running file even after an upgrade has replaced it.
	info, err := os.Stat("/proc/self/exe")
	if err != nil {
		if info, err = os.Stat(path); err != nil {
			return program{}, err
		}
	}
	return program{path, fmt.Sprint(info.Size(), info.ModTime().UnixNano())}, nil
})

// load returns the policy in data, whose SHA-256 is sum.
func (c cache) load(name string, data []byte, sum digest, by author) (*document, error) {
	self, err := thisProgram()
	if c == "" || err != nil {
		doc, _, err := parse(name, data, by)
		return doc, err
	}
	slot := sha256.Sum256([]byte(self.path + "\x00" + name + "\x00" + string(by)))
	path := filepath.Join(string(c), hex.EncodeToString(slot[:16]))
	key := cacheFormat + " " + self.build + " " + string(by) + " " + hex.EncodeToString(sum[:])
	if entry, err := disk.Read(path, maxEntry); err == nil {
		if doc, err := decodeEntry(entry, key); err == nil {
			return doc, nil
		}
	}
	doc, plain, err := parse(name, data, by)
	if err != nil || doc.holdsCredential() {
		return doc, err
	}
	if entry, err := encodeEntry(key, doc, plain); err == nil {
		_ = disk.Writer{}.Replace(path, entry) // The next process compiles again.
	}
	return doc, nil
}

// holdsCredential reports whether a check has one, which dhf's state must not.
func (d *document) holdsCredential() bool {
	return slices.ContainsFunc(d.sections(), func(s *section) bool {
		checks := strings.Join(s.Verify, "\n")
		return secret.Redact(checks) != checks
	})
}

// maxEntry is more than the largest policy compiles to.
const maxEntry = 64 * yamlfile.MaxSize

func encodeEntry(key string, doc *document, plain *yaml.Node) ([]byte, error) {
	var w flat.Writer
	w.Strings(key)
	encodeNode(&w, plain)
	for _, s := range doc.sections() {
		rules, err := s.compiled.MarshalBinary()
		if err != nil {
			return nil, err
		}
		w.Strings(string(rules))
	}
	return binary.BigEndian.AppendUint32(w.Data, crc32.ChecksumIEEE(w.Data)), nil
}

func decodeEntry(entry []byte, key string) (*document, error) {
	end := len(entry) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(entry[end:]) != crc32.ChecksumIEEE(entry[:end]) {
		return nil, flat.ErrDamaged
	}
	r := flat.NewReader(string(entry[:end]))
	if r.Next() != key {
		return nil, errors.New("the entry is stale")
	}
	var doc document
	if err := decodeNode(r).Decode(&doc); err != nil {
		return nil, err
	}
	for _, s := range doc.sections() {
		s.compiled = new(tier.Rules)
		if err := s.compiled.UnmarshalBinary([]byte(r.Next())); err != nil {
			return nil, err
		}
	}
	return &doc, r.Close()
}

func encodeNode(w *flat.Writer, node *yaml.Node) {
	w.Strings(node.ShortTag(), node.Value)
	w.Count(len(node.Content))
	for _, child := range node.Content {
		encodeNode(w, child)
	}
}

func decodeNode(r *flat.Reader) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: r.Next(), Value: r.Next(), Content: make([]*yaml.Node, r.Count())}
	switch node.Tag {
	case "!!map":
		node.Kind = yaml.MappingNode
	case "!!seq":
		node.Kind = yaml.SequenceNode
	}
	for i := range node.Content {
		node.Content[i] = decodeNode(r)
	}
	return node
}
