package evidence

import (
	"reflect"
	"strings"
	"sync"
	"time"
)

// document returns the record as the JSON value that the validator takes, and
// an upper bound of its encoded size. Encoding the record and decoding it again
// gives the same value at several times the cost.
func (r *Record) document() (doc any, size int) {
	const room = 32 // for the longest seq, and the line break
	size = room
	doc = jsonValue(reflect.ValueOf(r).Elem(), &size)
	return doc, size
}

// jsonValue points at a string, number or flag, since the validator follows
// pointers and a copy of each would be an allocation.
func jsonValue(v reflect.Value, size *int) any {
	const longestNumber = 20
	switch v.Kind() {
	case reflect.Pointer:
		return jsonValue(v.Elem(), size)
	case reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = jsonValue(v.Index(i), size)
		}
		*size += len("[]") + len(items)
		return items
	case reflect.Struct:
		if t, ok := reflect.TypeAssert[*time.Time](v.Addr()); ok {
			*size += encodedSize(time.RFC3339Nano)
			return t.Format(time.RFC3339Nano)
		}
		return jsonObject(v, size)
	case reflect.String:
		*size += encodedSize(v.String())
	case reflect.Bool:
		*size += len("false")
	default:
		*size += longestNumber
	}
	return v.Addr().Interface()
}

func jsonObject(v reflect.Value, size *int) map[string]any {
	fields := jsonFields(v.Type())
	object := make(map[string]any, len(fields)/2)
	for _, f := range fields {
		value := v.Field(f.index)
		if f.optional && (value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0) {
			continue
		}
		*size += len(f.name) + len(`"":,`)
		object[f.name] = jsonValue(value, size)
	}
	*size += len("{}")
	return object
}

// encodedSize is an upper bound of the size of s as a JSON string.
func encodedSize(s string) int {
	size := len(s) + len(`""`)
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c == 0xE2 { // the last starts U+2028
			size += len(`u0000`)
		}
	}
	return size
}

type jsonField struct {
	index    int
	name     string
	optional bool
}

var jsonFieldCache sync.Map // reflect.Type to []jsonField

func jsonFields(t reflect.Type) []jsonField {
	cached, _ := jsonFieldCache.Load(t)
	fields, ok := cached.([]jsonField)
	if ok {
		return fields
	}
	for i := range t.NumField() {
		if name, options, _ := strings.Cut(t.Field(i).Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, jsonField{i, name, options != ""})
		}
	}
	jsonFieldCache.Store(t, fields)
	return fields
}
