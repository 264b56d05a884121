package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// A JSON document is an object that may hold comments and trailing commas.
// A path into it is a list of member names and array indexes.
type JSON struct {
	style
	root   hujson.Value
	indent string // of one level; empty if the document is a single line
}

// ParseJSON reads a document. Blank data is an empty one.
func ParseJSON(data []byte) (*JSON, error) {
	style, data := styleOf(data)
	if len(bytes.Trim(data, space)) == 0 {
		data = []byte("{}" + style.newline)
	}
	root, err := hujson.Parse(slices.Clone(data))
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	object, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	doc := &JSON{style: style, root: root, indent: "  "}
	if len(object.Members) > 0 {
		before := object.Members[0].Name.BeforeExtra
		if i := bytes.LastIndexByte(before, '\n'); i >= 0 {
			line := before[i+1:]
			doc.indent = string(line[:len(line)-len(bytes.TrimLeft(line, space))])
		} else if !bytes.ContainsRune(data[root.StartOffset:root.EndOffset], '\n') {
			doc.indent = ""
		}
	}
	return doc, nil
}

// Bytes returns the document's text.
func (d *JSON) Bytes() []byte { return append([]byte(d.mark), d.root.Pack()...) }

// Empty reports whether the document has neither members nor comments.
func (d *JSON) Empty() bool { return strings.Join(strings.Fields(d.root.String()), "") == "{}" }

// Plain reports whether the document has neither comments nor trailing commas.
func (d *JSON) Plain() bool { return d.root.IsStandard() }

// TrailingCommas reports whether a comma follows the last item of an object or array.
func (d *JSON) TrailingCommas() bool {
	for v := range d.root.All() {
		var last *hujson.Value
		if object, ok := v.Value.(*hujson.Object); ok && len(object.Members) > 0 {
			last = &object.Members[len(object.Members)-1].Value
		} else if array, ok := v.Value.(*hujson.Array); ok && len(array.Elements) > 0 {
			last = &array.Elements[len(array.Elements)-1]
		}
		if last != nil && last.AfterExtra != nil {
			return true
		}
	}
	return false
}

// Decode stores the value at path in v, and leaves v alone if there is none.
func (d *JSON) Decode(v any, path ...string) error {
	found, depth := d.find(path)
	if depth < len(path) {
		return nil
	}
	plain := found.Clone()
	plain.Standardize()
	err := json.Unmarshal(plain.Pack(), v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", strings.Trim(strings.Join(path, ".")+"."+wrong.Field, "."), wrong.Value)
	}
	return err
}

// Set puts value at path, and makes the objects that lead there.
func (d *JSON) Set(value any, path ...string) error {
	found, depth := d.find(path)
	if depth == len(path) {
		return d.fill(found, value, depth)
	}
	object, ok := found.Value.(*hujson.Object)
	if !ok {
		return fmt.Errorf("%s is not a JSON object", strings.Join(path[:depth], "."))
	}
	for _, name := range slices.Backward(path[depth+1:]) {
		value = map[string]any{name: value}
	}
	member := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(path[depth])}}
	member.Name.BeforeExtra = d.makeRoom(&object.AfterExtra, len(object.Members), depth)
	if d.indent != "" {
		member.Value.BeforeExtra = hujson.Extra(" ")
	}
	if n := len(object.Members); n > 0 {
		member.Value.AfterExtra = trailingComma(&object.Members[n-1].Value)
	}
	object.Members = append(object.Members, member)
	return d.fill(&object.Members[len(object.Members)-1].Value, value, depth+1)
}

// Append adds value to the array at path, which it makes if need be.
func (d *JSON) Append(value any, path ...string) error {
	found, depth := d.find(path)
	array, ok := found.Value.(*hujson.Array)
	if depth < len(path) || found.Value.Kind() == 'n' {
		return d.Set([]any{value}, path...)
	} else if !ok {
		return fmt.Errorf("%s is not a JSON array", strings.Join(path, "."))
	}
	element := hujson.Value{BeforeExtra: d.makeRoom(&array.AfterExtra, len(array.Elements), depth)}
	if n := len(array.Elements); n > 0 {
		element.AfterExtra = trailingComma(&array.Elements[n-1])
	}
	array.Elements = append(array.Elements, element)
	return d.fill(&array.Elements[len(array.Elements)-1], value, depth+1)
}

// Remove takes out the value at path, and each parent that this leaves empty.
// It undoes [JSON.Set] and [JSON.Append].
func (d *JSON) Remove(path ...string) {
	if _, depth := d.find(path); depth < len(path) || depth == 0 {
		return
	}
	parent, _ := d.find(path[:len(path)-1])
	_, i := child(parent, path[len(path)-1])
	switch container := parent.Value.(type) {
	case *hujson.Object:
		container.Members = remove(d, container.Members, i, &container.AfterExtra,
			func(m *hujson.ObjectMember) (_, _ *hujson.Extra) { return &m.Name.BeforeExtra, &m.Value.AfterExtra })
	case *hujson.Array:
		container.Elements = remove(d, container.Elements, i, &container.AfterExtra,
			func(v *hujson.Value) (_, _ *hujson.Extra) { return &v.BeforeExtra, &v.AfterExtra })
	}
	if inside := (hujson.Value{Value: parent.Value}).Pack(); len(bytes.Trim(inside[1:len(inside)-1], space)) > 0 {
		return
	}
	if len(path) == 1 {
		d.root.Value = &hujson.Object{}
	}
	d.Remove(path[:len(path)-1]...)
}

// remove deletes the item at i, and hands the comments before it to what follows.
func remove[T any](d *JSON, items []T, i int, end *hujson.Extra, extras func(*T) (before, after *hujson.Extra)) []T {
	before, after := extras(&items[i])
	if i+1 < len(items) {
		end, _ = extras(&items[i+1])
	} else if i > 0 {
		// The text after the last item, even if empty, stands for a trailing comma.
		_, previous := extras(&items[i-1])
		if *after == nil {
			*before, *previous = slices.Concat(*previous, *before), nil
		} else if *previous == nil {
			*previous = hujson.Extra{}
		}
	}
	comments := bytes.TrimRight(*before, space)
	if bytes.Contains(comments, []byte("//")) && !bytes.HasPrefix(*end, []byte(d.newline)) {
		comments = append(comments, d.newline...)
	}
	*end = slices.Concat(comments, *end)
	return slices.Delete(items, i, i+1)
}

// find returns the last value that exists along path, and how deep it lies.
func (d *JSON) find(path []string) (*hujson.Value, int) {
	at := &d.root
	for depth, name := range path {
		next, _ := child(at, name)
		if next == nil {
			return at, depth
		}
		at = next
	}
	return at, len(path)
}

func child(parent *hujson.Value, name string) (*hujson.Value, int) {
	switch container := parent.Value.(type) {
	case *hujson.Object:
		// Of two members with one name, the last counts.
		for i, member := range slices.Backward(container.Members) {
			if member.Name.Value.(hujson.Literal).String() == name {
				return &container.Members[i].Value, i
			}
		}
	case *hujson.Array:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(container.Elements) {
			return &container.Elements[i], i
		}
	}
	return nil, 0
}

// makeRoom returns the text to put before a new last item of the container at
// depth, whose closing text is end. Comments stay with the item before.
func (d *JSON) makeRoom(end *hujson.Extra, items, depth int) hujson.Extra {
	if d.indent == "" && !bytes.ContainsRune(*end, '\n') {
		return nil
	}
	comments := bytes.TrimRight(*end, space)
	if *end = (*end)[len(comments):]; len(*end) == 0 && items == 0 {
		*end = hujson.Extra(d.newline + strings.Repeat(d.indent, depth))
	}
	return slices.Concat(comments, []byte(d.newline+strings.Repeat(d.indent, depth+1)))
}

// trailingComma returns what gives a new item a comma if last has one.
func trailingComma(last *hujson.Value) hujson.Extra {
	if last.AfterExtra == nil {
		return nil
	}
	return hujson.Extra{}
}

// fill makes value the content of slot, indented for its depth.
func (d *JSON) fill(slot *hujson.Value, value any, depth int) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(d.indent, depth), d.indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	parsed, err := hujson.Parse(bytes.ReplaceAll(text.Bytes(), []byte("\n"), []byte(d.newline)))
	slot.Value = parsed.Value
	return err
}
