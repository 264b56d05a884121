package recipe_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/effect/internal/recipe"
)

var makeTests = []struct {
	name, makefile, targets string
	want                    []string
	opaque                  bool
}{
	{"default goal", ".PHONY: a\na: b c | b\n\t@one $@ $<\nb: a\n\t-two\nc: ; three\nd:\n\tfour\n", "", []string{"two", "three", "one a b"}, false},
	{"named default", ".DEFAULT_GOAL := b\na:\n\tone\nb: # help\n\ttwo # kept\n", "", []string{"two # kept"}, false},
	{"variables", "A = $(B)/x\nB ?= b\nB ?= c\nC := $(B)\nC += d\nSET = file\na:\n\t$(RM) $(A) ${C} $$HOME $(ENV) $(SET)\n", "a", []string{"rm -f b/x b d $HOME ${ENV} line"}, false},
	{"shell function", "V := $(shell git describe)\na:\n\techo $(V)\n", "a", []string{"echo $(git describe)"}, false},
	{"continuation", "a:\n\tone \\\n&& two\n", "a", []string{"one  && two"}, false},
	{"one shell", ".ONESHELL:\na:\n\tcd b\n\tone\n", "a", []string{"cd b\none"}, false},
	{"decided", "a:\nifeq ($(SET),x)\n\tone\nelse ifdef SET\n\ttwo\nelse\n\tthree\nendif\n", "a", []string{"two"}, false},
	{"undecided", "a:\nifdef CI\n\tone\nendif\n", "a", []string{recipe.Unknown}, true},
	{"function", "a:\n\trm $(wildcard *.o)\n", "a", []string{"rm " + recipe.Unknown}, true},
	{"definition", "define X\nb:\n\tone\nendef\na:\n\ttwo\n", "", []string{"two"}, false},
	{"no rule", "a:\n\tone\n", "b", nil, true},
	{"pattern", "a: b.o\n%.o: %.c\n\tcc $<\n", "a", nil, true},
	{"include", "include b.mk\na:\n\tone\n", "a", []string{"one"}, true},
	{"cycle", "A = $(A)\na:\n\t$(A)\n", "a", []string{recipe.Unknown}, true},
}

func TestMake(t *testing.T) {
	for _, test := range makeTests {
		for _, makefile := range []string{test.makefile, "\ufeff" + strings.ReplaceAll(test.makefile, "\n", "\r\n")} {
			lines, opaque := recipe.Make(makefile, strings.Fields(test.targets), map[string]string{"SET": "line"})
			assert.Equal(t, test.want, lines, test.name)
			assert.Equal(t, test.opaque, opaque, test.name)
		}
	}
}

func TestPackageScripts(t *testing.T) {
	manifest := []byte("\ufeff" + `{"scripts": {"//": ["note"], "posta": "three", "a": "two", "prea": "one", "preb": "four"}}`)
	lines, found := recipe.PackageScripts(manifest, "a")
	assert.True(t, found)
	assert.Equal(t, []string{"one", "two", "three"}, lines)
	_, found = recipe.PackageScripts(manifest, "b")
	assert.False(t, found)
}

func FuzzMake(f *testing.F) {
	for _, test := range makeTests {
		f.Add(test.makefile)
	}
	f.Add("A = $(A)$(A)\na:\n\t$(A)\n")
	f.Fuzz(func(t *testing.T, makefile string) {
		lines, _ := recipe.Make(makefile, nil, nil)
		assert.Less(t, len(strings.Join(lines, "")), 200*len(makefile)+1<<20)
	})
}
