// Package yamlfile reads the YAML files that people write by hand. It is lenient
// where the meaning is plain (encodings, letter case, one string for a list) and
// otherwise strict, and each fault has a line and, if it can, a suggestion.
package yamlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that a file may have.
const MaxSize = 1 << 20

// A File is a parsed file, and the faults found in it so far.
type File struct {
	// Root is the document in plain form: without aliases and comments,
	// and with keys, enumerations and lists as the Go type has them.
	Root *yaml.Node

	name   string
	lines  [][]rune
	faults Faults
	budget int // the bytes that aliases may still expand to
	// abandoned means that the walk was cut short, so later faults would be its own.
	abandoned bool
}

// Parse decodes data, whose faults will carry name, into the struct that into
// points to. If the error is nil, the caller can add faults of its own.
func Parse(name string, data []byte, into any) (*File, error) {
	f := &File{name: name, budget: 8 * MaxSize}
	if len(data) > MaxSize {
		return nil, f.fail(0, fmt.Sprintf("it is larger than the limit of %d MiB", MaxSize>>20))
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, f.fail(0, err.Error())
	}
	// These are the line breaks that YAML counts.
	breaks := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	for line := range strings.SplitSeq(breaks.Replace(string(data)), "\n") {
		f.lines = append(f.lines, []rune(line))
	}
	document, err := f.onlyDocument(data)
	if err != nil {
		return nil, err
	}
	if f.Root = f.conform(document, reflect.TypeOf(into), "the file", 0); f.faults != nil {
		return nil, f.Err()
	}
	if err := f.Root.Decode(into); err != nil {
		return nil, f.syntax(err)
	}
	return f, nil
}

func (f *File) onlyDocument(data []byte) (*yaml.Node, error) {
	only := &yaml.Node{Kind: yaml.ScalarNode, Tag: nullTag}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return only, nil
		case err != nil:
			return nil, f.syntax(err)
		case isNull(document.Content[0]):
		case !isNull(only):
			return nil, f.fail(document.Line, `a second YAML document starts here; remove the "---" and merge the two`)
		default:
			only = document.Content[0]
		}
	}
}

// syntax turns an error of the YAML library into a fault.
func (f *File) syntax(err error) error {
	message := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml:"), " unmarshal errors:"))
	var line int
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(message, part) })
	}
	lineWith := func(part string) int {
		return 1 + slices.IndexFunc(f.lines, func(line []rune) bool { return strings.Contains(string(line), part) })
	}
	switch {
	case lineWith("```") == 1:
		line, message = 1, "the file starts with a Markdown fence; remove the lines of backticks"
	case lineWith("\u00a0") > 0:
		message += fmt.Sprintf("; line %d has a no-break space, which YAML does not take for a space", lineWith("\u00a0"))
	case has("UTF-8", "control characters"):
		message += "; save the file as UTF-8 text"
	case has("tab character", "cannot start any token"):
		message += "; indent with spaces, not tabs, and quote a value that starts with @, % or `"
	case has("did not find expected", "not allowed in this context", "could not find expected", "unknown anchor"):
		message += `; check the indentation from here on, and quote a value that starts with punctuation or holds ": "`
	}
	return f.fail(line, message)
}

// At returns the node that a path of keys and list indexes leads to, or the last
// one on the way that is there. For a key with a list or keys below it, the
// position that [File.Report] gives is the key's own.
func (f *File) At(path ...any) *yaml.Node {
	node := f.Root
	for _, step := range path {
		next := -1
		switch step := step.(type) {
		case int:
			next = step
		case string:
			if i := indexOfKey(node.Content, step); i >= 0 {
				next = i + 1
			}
		}
		if next < 0 || next >= len(node.Content) {
			break
		}
		node = node.Content[next]
	}
	return node
}

func indexOfKey(pairs []*yaml.Node, key string) int {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i].Value == key {
			return i
		}
	}
	return -1
}

// Remove takes a key out of a mapping.
func Remove(mapping *yaml.Node, key string) {
	if i := indexOfKey(mapping.Content, key); i >= 0 {
		mapping.Content = slices.Delete(mapping.Content, i, i+2)
	}
}

// Err returns the faults in the order of their lines, as [Faults], or nil.
func (f *File) Err() error {
	if f.faults == nil {
		return nil
	}
	slices.SortStableFunc(f.faults, func(a, b Fault) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return slices.Compact(f.faults)
}
