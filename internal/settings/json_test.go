package settings_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/settings"
)

var jsonEdits = []struct{ name, before, after string }{
	{"one line", `{"a":1}`, `{"a":1,"h":["x"]}`},
	{"two spaces", "{\n  \"a\": 1\n}\n", "{\n  \"a\": 1,\n  \"h\": [\n    \"x\"\n  ]\n}\n"},
	{"tabs", "{\n\t\"h\": [\n\t\t1\n\t]\n}", "{\n\t\"h\": [\n\t\t1,\n\t\t\"x\"\n\t]\n}"},
	{"comment after the last item", "{\n \"h\": [\n  1 // one\n ]\n}", "{\n \"h\": [\n  1, // one\n  \"x\"\n ]\n}"},
	{"a list on one line", "{\n \"h\": [1]\n}", "{\n \"h\": [1,\n  \"x\"]\n}"},
	{"trailing comma", "{\n \"h\": [\n  1,\n ],\n}", "{\n \"h\": [\n  1,\n  \"x\",\n ],\n}"},
	{"only a comment", "{\n  // none\n}", "{\n  // none\n  \"h\": [\n    \"x\"\n  ]\n}"},
	{"comments around", "// top\n{\"h\":[1]} /* end */", "// top\n{\"h\":[1,\"x\"]} /* end */"},
	{"mark and CRLF", "\uFEFF{\r\n  \"a\": 1 // a\r\n}\r\n", "\uFEFF{\r\n  \"a\": 1, // a\r\n  \"h\": [\r\n    \"x\"\r\n  ]\r\n}\r\n"},
	{"the last of two names", `{"h":[1],"h":[2]}`, `{"h":[1],"h":[2,"x"]}`},
	{"numbers and escapes", `{"n":1.50,"s":"\u00e9<"}`, `{"n":1.50,"s":"\u00e9<","h":["x"]}`},
}

func TestAppendAndRemoveKeepTheRest(t *testing.T) {
	for _, c := range jsonEdits {
		t.Run(c.name, func(t *testing.T) {
			doc := parseJSON(t, c.before)
			require.NoError(t, doc.Append("x", "h"))
			require.Equal(t, c.after, string(doc.Bytes()))

			doc = parseJSON(t, c.after)
			var items []any
			require.NoError(t, doc.Decode(&items, "h"))
			doc.Remove("h", []string{"0", "1"}[len(items)-1])
			assert.Equal(t, c.before, string(doc.Bytes()))
		})
	}
}

func TestRemoveKeepsComments(t *testing.T) {
	doc := parseJSON(t, "{\"h\": [\n  // mine\n  1, 2]}")
	doc.Remove("h", "0")
	assert.Contains(t, string(doc.Bytes()), "[\n  // mine\n 2]")
}

func TestJSONErrorsNameTheCause(t *testing.T) {
	_, err := settings.ParseJSON([]byte("{\n\"a\" 1}"))
	assert.ErrorContains(t, err, "line 2")
	_, err = settings.ParseJSON([]byte("[]"))
	assert.ErrorContains(t, err, "not a JSON object")

	doc := parseJSON(t, `{"a": {"b": 1}}`)
	assert.EqualError(t, doc.Append(1, "a"), "a is not a JSON array")
	assert.EqualError(t, doc.Set(1, "a", "b", "c"), "a.b is not a JSON object")
	assert.EqualError(t, doc.Decode(new(string), "a", "b"), "a.b cannot be a JSON number")
}

// FuzzJSON checks that an edit of any document leaves one that reads back.
func FuzzJSON(f *testing.F) {
	for _, c := range jsonEdits {
		f.Add(c.before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := settings.ParseJSON([]byte(text))
		if err != nil || doc.Append("x", "h") != nil {
			return
		}
		doc = parseJSON(t, string(doc.Bytes()))
		var items []json.RawMessage
		require.NoError(t, doc.Decode(&items, "h"))
		require.Equal(t, `"x"`, string(items[len(items)-1]))
		doc.Remove("h", "0")
		parseJSON(t, string(doc.Bytes()))
	})
}

func parseJSON(t *testing.T, text string) *settings.JSON {
	t.Helper()
	doc, err := settings.ParseJSON([]byte(text))
	require.NoError(t, err, text)
	return doc
}
