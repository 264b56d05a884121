package patch_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/effect/internal/patch"
)

var tests = []struct {
	name, patch string
	want        []patch.Change
}{
	{"prose", "nothing here", nil},
	{
		"envelope",
		"*** Begin Patch\n*** Add File: a b\n+*** Delete File: x\n  *** Update File: c\n*** Move to: d\n@@\n *** Delete File: y\n--- z\n+++ z\n*** Delete File: e\n*** End Patch\n",
		[]patch.Change{{Path: "a b"}, {Path: "c", MoveTo: "d"}, {Path: "e", Deleted: true}},
	},
	{
		"content that looks like a header",
		"--- a/a\t2020-01-01\n+++ b/a\t2020-01-02\n@@ -1,2 +1,2 @@\n x\n--- y\n+++ z\n--- b\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n",
		[]patch.Change{{Path: "a"}, {Path: "b", Deleted: true}},
	},
	{
		"git headers",
		"diff --git a/old b/newer\nrename from old\nrename to newer\n--- a/old\n+++ b/newer\n@@ -1 +1 @@\n-a\n+b\n" +
			"diff --git a/x y b/x y\nold mode 100644\nnew mode 100755\n" +
			"diff --git \"a/\\303\\251\" \"b/\\303\\251\"\ndeleted file mode 100644\n",
		[]patch.Change{{Path: "old", MoveTo: "newer"}, {Path: "x y"}, {Path: "é", Deleted: true}},
	},
}

func TestChanges(t *testing.T) {
	for _, test := range tests {
		assert.Equal(t, test.want, patch.Changes(test.patch), test.name)
		assert.Equal(t, test.want, patch.Changes(strings.ReplaceAll(test.patch, "\n", "\r\n")), test.name+" with CRLF")
	}
}

func FuzzChanges(f *testing.F) {
	for _, test := range tests {
		f.Add(test.patch)
	}
	f.Fuzz(func(t *testing.T, text string) {
		assert.LessOrEqual(t, len(patch.Changes(text)), strings.Count(text, "\n")+1)
	})
}
