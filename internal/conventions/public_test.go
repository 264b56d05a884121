package conventions_test

import (
	"go/doc"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPublicPackagesAreDocumented(t *testing.T) {
	packages := map[string][]source{}
	for _, s := range sources(t) {
		if !s.in("cmd", "examples") && !strings.Contains("/"+s.path, "/internal/") {
			packages[path.Dir(s.path)] = append(packages[path.Dir(s.path)], s)
		}
	}
	assert.Contains(t, packages, ".")
	for dir, files := range packages {
		assert.True(t, slices.ContainsFunc(files, hasPackageComment), "%s has no package comment", dir)
		assert.True(t, slices.ContainsFunc(files, hasCheckedExample), "%s has no Example with checked output", dir)
	}
}

func hasPackageComment(s source) bool {
	return !s.isTest() && strings.HasPrefix(s.Doc.Text(), "Package "+s.Name.Name+" ")
}

func hasCheckedExample(s source) bool {
	return s.isTest() && slices.ContainsFunc(doc.Examples(s.File), func(e *doc.Example) bool { return e.Output != "" })
}
