package settings

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tailscale/hujson"
)

// Every edit of a TOML document is marked where it stands, so that it can be
// undone whatever else has been edited since.
const (
	addedMark    = " # added by dhf"
	replacedMark = "# before dhf: "
)

// A TOML document is edited by whole lines.
type TOML struct {
	style
	text     string // ends in a line break, unless empty
	unbroken bool   // the file's last line had none
	values   map[string]any
}

// A statement is a table header or a key with its value.
type statement struct {
	table, key []string // key is empty for a header
	start, end int      // the whole lines that it spans
	inline     int      // just inside the value's brace, if that is an inline table
}

func (s statement) path() []string { return slices.Concat(s.table, s.key) }

// concerns reports whether s lies on the way to path, or below it.
func (s statement) concerns(path []string) bool {
	return hasPrefix(s.path(), path) || hasPrefix(path, s.path())
}

// ParseTOML reads a document.
func ParseTOML(data []byte) (*TOML, error) {
	style, data := styleOf(data)
	doc := &TOML{style: style, unbroken: len(data) > 0 && !bytes.HasSuffix(data, []byte("\n"))}
	if err := doc.load(string(data)); err != nil {
		return nil, err
	}
	if doc.unbroken {
		doc.text += style.newline
	}
	return doc, nil
}

// load makes text the document, if it is valid.
func (d *TOML) load(text string) error {
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		if where, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := where.Position()
			return fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
		}
		return err
	}
	d.text, d.values = text, values
	return nil
}

// Bytes returns the document's text.
func (d *TOML) Bytes() []byte {
	if d.unbroken {
		return []byte(d.mark + strings.TrimSuffix(d.text, d.newline))
	}
	return []byte(d.mark + d.text)
}

// Get returns the value at path, or nil.
func (d *TOML) Get(path ...string) any {
	var at any = d.values
	for _, name := range path {
		table, _ := at.(map[string]any)
		at = table[name]
	}
	return at
}

// Set gives the key at path, which lies in a table, a string or boolean value.
func (d *TOML) Set(value any, path ...string) error {
	if d.Get(path...) == value {
		return nil
	}
	literal := fmt.Sprint(value)
	if _, isString := value.(string); isString {
		literal = quote(literal)
	}
	before := d.text
	for _, edited := range d.edits(path, literal) {
		if d.load(edited) == nil && d.Get(path...) == value {
			return nil
		}
	}
	return errors.Join(d.load(before), fmt.Errorf("cannot set %s = %s in the way that its table is written: set it by hand", dotted(path), literal))
}

// edits returns the texts that might give path its value, the plainest first.
// TOML has several ways to write a table, and each can grow only in its own way.
func (d *TOML) edits(path []string, literal string) []string {
	line := func(key []string) string { return dotted(key) + " = " + literal + addedMark + d.newline }
	table := path[:len(path)-1]
	edits := []string{d.text + "[" + dotted(table) + "]" + addedMark + d.newline + line(path[len(table):])}
	for _, s := range d.statements() {
		switch own := s.path(); {
		case slices.Equal(own, path):
			return []string{d.replace(s, line(s.key))}
		case s.inline > 0 && hasPrefix(path, own):
			rest := strings.TrimRight(d.text[s.inline:s.end], space)
			if !strings.HasPrefix(strings.TrimLeft(rest, space), "}") {
				rest = "," + rest
			}
			grown := d.text[s.start:s.inline] + " " + dotted(path[len(own):]) + " = " + literal + rest
			return []string{d.replace(s, grown+addedMark+d.newline)}
		case hasPrefix(own, table) && hasPrefix(table, s.table):
			edits = append(edits, d.text[:s.end]+line(path[len(s.table):])+d.text[s.end:])
		}
	}
	return edits
}

// replace returns the text with lines in the place of s, which stays as a comment.
func (d *TOML) replace(s statement, lines string) string {
	var kept strings.Builder
	if !d.added(s) {
		for line := range strings.Lines(d.text[s.start:s.end]) {
			kept.WriteString(replacedMark + line)
		}
	}
	return d.text[:s.start] + kept.String() + lines + d.text[s.end:]
}

func (d *TOML) added(s statement) bool {
	return strings.HasSuffix(strings.TrimRight(d.text[s.start:s.end], space), addedMark)
}

// Edited reports whether a [TOML.Set] at a path that starts with prefix is in force.
func (d *TOML) Edited(prefix ...string) bool {
	return slices.ContainsFunc(d.statements(), func(s statement) bool {
		return len(s.key) > 0 && s.concerns(prefix) && d.added(s)
	})
}

// Undo takes back each [TOML.Set] at a path that starts with prefix. A table
// that was added for one goes too, unless it has gained other keys.
func (d *TOML) Undo(prefix ...string) error {
	text, tableInUse := d.text, false
	for _, s := range slices.Backward(d.statements()) {
		undo := s.concerns(prefix) && d.added(s) && (len(s.key) > 0 || !tableInUse)
		tableInUse = len(s.key) > 0 && (tableInUse || !undo)
		if undo {
			text = restore(text[:s.start]) + text[s.end:]
		}
	}
	return d.load(text)
}

// restore brings back the replaced lines that text ends in.
func restore(text string) string {
	start := strings.LastIndexByte(strings.TrimSuffix(text, "\n"), '\n') + 1
	line, replaced := strings.CutPrefix(text[start:], replacedMark)
	if !replaced {
		return text
	}
	return restore(text[:start]) + line
}

func (d *TOML) statements() []statement {
	var (
		all    []statement
		table  []string
		parser unstable.Parser
	)
	for parser.Reset([]byte(d.text)); parser.NextExpression(); {
		node := parser.Expression()
		span, key := node.Raw, []string(nil)
		for part := node.Key(); part.Next(); {
			key = append(key, string(part.Node().Data))
		}
		s := statement{table: table, key: key}
		if node.Kind != unstable.KeyValue {
			table, span = key, node.Child().Raw
			s = statement{table: table}
		} else if value := node.Value(); value.Kind == unstable.InlineTable {
			s.inline = int(value.Raw.Offset) + 1
		}
		last := int(span.Offset + span.Length)
		s.start = strings.LastIndexByte(d.text[:span.Offset], '\n') + 1
		s.end = last + strings.IndexByte(d.text[last:], '\n') + 1
		all = append(all, s)
	}
	return all
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

func dotted(path []string) string {
	parts := slices.Clone(path)
	for i, part := range parts {
		if part == "" || strings.Trim(part, "abcdefghijklmnopqrstuvwxyz_") != "" {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// quote returns s as a JSON string, which TOML reads in the same way.
func quote(s string) string { return string(hujson.String(s)) }
