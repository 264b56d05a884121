package settings_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/settings"
)

const added = " # added by dhf\n"

var tomlEdits = []struct{ name, before, after string }{
	{"empty", "", "[f]" + added + "k = false" + added},
	{"no last line break", "a = 1 # one", "a = 1 # one\n[f]" + added + "k = false # added by dhf"},
	{"table", "[f] # mine\na = 1\n\n[g]\n", "[f] # mine\nk = false" + added + "a = 1\n\n[g]\n"},
	{"quoted table", "[ \"f\" ]\n", "[ \"f\" ]\nk = false" + added},
	{"only a subtable", "[f.sub]\na = 1\n", "[f.sub]\na = 1\n[f]" + added + "k = false" + added},
	{"dotted keys", "f.a = [\n 1,\n]\n[g]\n", "f.a = [\n 1,\n]\nf.k = false" + added + "[g]\n"},
	{"inline table", "f = { a = 1 }\n", "# before dhf: f = { a = 1 }\nf = { k = false, a = 1 }" + added},
	{"empty inline table", "f = {}\n", "# before dhf: f = {}\nf = { k = false}" + added},
	{"another value", "[f]\n  k = true # mine\n", "[f]\n# before dhf:   k = true # mine\nk = false" + added},
	{"the same value", "[f]\nk = false\n", "[f]\nk = false\n"},
	{"a header in a string", "s = '''\n[f]\n'''\n", "s = '''\n[f]\n'''\n[f]" + added + "k = false" + added},
	{"mark and CRLF", "\uFEFF[f]\r\na = 1\r\n", "\uFEFF[f]\r\nk = false # added by dhf\r\na = 1\r\n"},
}

func TestSetAndUndoKeepTheRest(t *testing.T) {
	for _, c := range tomlEdits {
		t.Run(c.name, func(t *testing.T) {
			doc := parseTOML(t, c.before)
			require.NoError(t, doc.Set(false, "f", "k"))
			require.Equal(t, c.after, string(doc.Bytes()))

			doc = parseTOML(t, c.after)
			assert.Equal(t, c.after != c.before, doc.Edited("f"))
			require.NoError(t, doc.Undo("f", "k"))
			assert.Equal(t, c.before, string(doc.Bytes()))
		})
	}
}

func TestUndoKeepsWhatWasAddedSince(t *testing.T) {
	doc := parseTOML(t, "[g]\n[f]"+added+"k = false"+added+"mine = 1\n[other]"+added+"k = 1"+added)
	require.NoError(t, doc.Undo("f", "k"))
	assert.Equal(t, "[g]\n[f]"+added+"mine = 1\n[other]"+added+"k = 1"+added, string(doc.Bytes()))
}

func TestSetTwiceUndoesToTheOriginal(t *testing.T) {
	const key = `/my "home"/a.json:0`
	doc := parseTOML(t, "")
	require.NoError(t, doc.Set("one", "state", key, "hash"))
	require.NoError(t, doc.Set("two", "state", key, "hash"))
	assert.Equal(t, "two", parseTOML(t, string(doc.Bytes())).Get("state", key, "hash"))
	require.NoError(t, doc.Undo("state", key))
	assert.Empty(t, doc.Bytes())
}

func TestTOMLErrorsNameTheCause(t *testing.T) {
	_, err := settings.ParseTOML([]byte("a = 1\nb = \n"))
	assert.ErrorContains(t, err, "line 2")

	doc := parseTOML(t, "f = 1\n")
	assert.ErrorContains(t, doc.Set(false, "f", "k"), "cannot set f.k = false")
	assert.Equal(t, "f = 1\n", string(doc.Bytes()))
}

// FuzzTOML checks that whatever is set can be read, and undone to the byte.
func FuzzTOML(f *testing.F) {
	for _, c := range tomlEdits {
		f.Add(c.before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := settings.ParseTOML([]byte(text))
		if err != nil || strings.Contains(text, "dhf") || doc.Set(false, "f", "k") != nil {
			return
		}
		doc = parseTOML(t, string(doc.Bytes()))
		require.Equal(t, false, doc.Get("f", "k"))
		require.NoError(t, doc.Undo("f", "k"))
		require.Equal(t, text, string(doc.Bytes()))
	})
}

func parseTOML(t *testing.T, text string) *settings.TOML {
	t.Helper()
	doc, err := settings.ParseTOML([]byte(text))
	require.NoError(t, err, text)
	return doc
}
