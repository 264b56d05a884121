package realpath_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/testhome"
)

func TestJoin(t *testing.T) {
	h := testhome.New(t, nil)
	h.Write(map[string]string{"~/a/b/file": "", "link": "-> ~/a/b", "chain": "-> link", "dangling": "-> ~/new", "loop": "-> loop"})
	tests := map[string]string{
		"./x//y/":            "x/y",
		"link/file":          "~/a/b/file",
		"chain/new/deeper":   "~/a/b/new/deeper",
		"link/../c":          "~/a/c",
		"missing/../link":    "~/a/b",
		"dangling":           "~/new",
		"loop":               "loop",
		"/../../nonexistent": "/nonexistent",
	}
	for _, resolver := range []realpath.Resolver{realpath.Readlink, realpath.Remembering(0)} {
		for path, want := range tests {
			assert.Equal(t, h.Path(want), resolver.Join(h.Root, path), path)
		}
	}
}

func TestBelow(t *testing.T) {
	tests := []struct {
		dir, path, rest string
		below           bool
	}{
		{"/a", "/a", "", true},
		{"/a", "/a/b/c", "b/c", true},
		{"/", "/a", "a", true},
		{"/", "/", "", true},
		{"/a", "/ab", "", false},
		{"", "/a", "", false},
	}
	for _, tt := range tests {
		rest, below := realpath.Below(tt.dir, tt.path)
		if assert.Equal(t, tt.below, below, tt) && below {
			assert.Equal(t, tt.rest, rest, tt)
		}
	}
}
