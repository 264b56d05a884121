package yamlfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/yamlfile"
)

type settings struct {
	Tier   gate.Tier
	Strict bool `yaml:"be_strict"`
	Count  int
	Paths  []string
	Inner  *settings
	Extra  map[string]any
}

func TestAsPeopleSaveIt(t *testing.T) {
	const clean = "tier: high\nbe_strict: true\npaths: ['~']\n"
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		require.NoError(t, err)
		return text
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":             "\ufeff" + clean,
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"letter case":     "Tier: HIGH\nBE_STRICT: Yes\nPaths: ['~']",
		"quoted":          `{"tier": "high", "be_strict": "true", "paths": ["~"]}`,
		"lone string":     "tier: high\nbe_strict: on\npaths: ~",
		"empty documents": "---\n# one\n---\n" + clean + "---\n",
		"merge":           "<<: [{tier: low, be_strict: true}, {paths: [~]}]\ntier: high",
	} {
		var got settings
		_, err := yamlfile.Parse("f", []byte(text), &got)
		require.NoError(t, err, name)
		assert.Equal(t, settings{Tier: gate.High, Strict: true, Paths: []string{"~"}}, got, name)
	}
}

func TestFreeForm(t *testing.T) {
	var got settings
	_, err := yamlfile.Parse("f", []byte("extra: {A: [1, 2.5, true, 'no', {b: 2020-01-01}], c: null}\npaths: [007, true]"), &got)
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"A": []any{1, 2.5, true, "no", map[string]any{"b": "2020-01-01"}}, "c": ""}, got.Extra)
	assert.Equal(t, []string{"007", "true"}, got.Paths)
}

func TestFaults(t *testing.T) {
	bomb := "extra:\n  a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("  a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	tests := []struct{ text, want string }{
		{"inner:\r\n  inner: {teir: low}", `f:2:11: unknown key "teir"; did you mean "tier"?`},
		{"\ufefftier: hi", `f:1:7: unknown tier "hi"`},
		{"tier: low\nTier: high", `f:2:1: "tier" is already set on line 1`},
		{"be_strict:", `"be_strict" must be true or false`},
		{"count: 1.5", `"count" must be a whole number`},
		{"paths: [[a]]", `an item of "paths" needs a single value`},
		{"inner: 3", `"inner" needs keys with values, as in "tier: ..."`},
		{"PASSWORD=hunter2", `f:1:1: the file needs keys with values`},
		{"tier: low\n---\ntier: high", "f:2: a second YAML document"},
		{"paths:\n\t- a", "f:2: found character that cannot start any token; indent with spaces"},
		{"```yaml\ncount: 1\n```", "f:1: the file starts with a Markdown fence"},
		{"count:\u00a01\npaths: a", "line 1 has a no-break space"},
		{"count: 1\npaths: 'a' b", "quote a value"},
		{"paths: caf\xe9 au lait", "save the file as UTF-8"},
		{"paths: &a ! b", `leading "!"`},
		{"? [a]\n: b", "a key must be a plain word"},
		{"<<: a", `"<<" needs keys`},
		{"inner: &a {inner: *a}", "nests or repeats too much"},
		{"inner: &a {<<: [*a, *a]}", "nests or repeats too much"},
		{bomb, "nests or repeats too much"},
		{"extra: {" + strings.Repeat("a: b, ", 5001) + "}", "limit of 5000"},
		{strings.Repeat("#", yamlfile.MaxSize+1), "f: it is larger than the limit of 1 MiB"},
		{"\"\\e[31m\": 1", `unknown key "\x1b[31m"`},
	}
	for _, test := range tests {
		_, err := yamlfile.Parse("f", []byte(test.text), new(settings))
		var faults yamlfile.Faults
		require.ErrorAs(t, err, &faults, test.want)
		assert.Len(t, faults, 1, test.want)
		assert.ErrorContains(t, err, test.want)
		assert.NotContains(t, err.Error(), "hunter2", "a file that is linked here by mistake stays unquoted")
	}
}

func TestListsOnlyTheFirstFaults(t *testing.T) {
	_, err := yamlfile.Parse("f", []byte(strings.Repeat("nope: 1\n", 500)), new(settings))
	assert.Equal(t, 10, strings.Count(err.Error(), "nope"))
	assert.ErrorContains(t, err, "and more")
}
