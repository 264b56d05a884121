package recipe_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/effect/internal/recipe"
)

const justfile = `set shell := ["bash", "-c"]
export out := "build"
rev := "a" + "b"
alias c := clean

# The first recipe: the default.
[group('dev')]
@all: clean (greet "x") # test
  -echo {{ rev }} \
    more

clean:
  rm -rf {{out}}
greet who='world' *rest:
  @echo {{who}} {{rest}}
script:
  #!/usr/bin/env bash
  cd a
  ls
python:
  #!/usr/bin/env python3
  print(1)
loop: loop
`

func TestJust(t *testing.T) {
	for operands, want := range map[string][]string{
		"":              {"rm -rf build", "echo ? ?", "echo ?      more"},
		"out=dist c":    {"rm -rf dist"},
		"greet":         {"echo world "},
		"greet a b c":   {"echo a b c"},
		"script python": {"cd a\nls"},
		"loop missing":  nil,
	} {
		for _, text := range []string{justfile, "\ufeff" + strings.ReplaceAll(justfile, "\n", "\r\n")} {
			got := strings.Join(recipe.Just(text, strings.Fields(operands)), "|")
			assert.Equal(t, strings.Join(want, "|"), strings.ReplaceAll(got, recipe.Unknown, "?"), operands)
		}
	}
}

const taskfile = `
tasks:
  default: {deps: [a, {task: b}], dir: web, cmds: [one, {cmd: "two {{.X}}"}, {task: default}]}
  a: first
  b: [second]
  odd: {dir: [1]}
`

func TestTaskfile(t *testing.T) {
	const cd = "cd \"web\" || exit\n"
	assert.Equal(t, []string{"first", "second", cd + "one", cd + "two " + recipe.Unknown}, recipe.Taskfile(taskfile, nil))
	assert.Empty(t, recipe.Taskfile("{", []string{"a"}))
	assert.Empty(t, recipe.Taskfile("tasks: {a: &a [*a]}", []string{"a"}))
}

func TestManifest(t *testing.T) {
	deno := "{\n\t\"tasks\": {\"a\": \"one\", \"b\": {\"command\": \"two\", \"dependencies\": [\"a\"]}}\n}"
	assert.Equal(t, []string{"one", "two 'x y'"}, recipe.Manifest(deno, []string{"b", "x y"}))
	assert.Equal(t, []string{"one", "php x"}, recipe.Manifest(`{"scripts": {"a": "one", "b": ["@a", "@php x"]}}`, []string{"b"}))
}

func FuzzTasks(f *testing.F) {
	f.Add(justfile, "greet a")
	f.Add(taskfile, "default")
	f.Fuzz(func(t *testing.T, text, operands string) {
		words := strings.Fields(operands)
		assert.LessOrEqual(t, len(recipe.Just(text, words)), strings.Count(text, "\n")+1)
		assert.NotContains(t, recipe.Manifest(text, words), "")
	})
}
