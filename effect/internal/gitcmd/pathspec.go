package gitcmd

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A pathspec selects the files at and below a path, or those of them that match a pattern.
type pathspec struct {
	path    string
	pattern string
}

func (s pathspec) selects(path string) bool {
	_, below := realpath.Below(s.path, path)
	return below && (s.pattern == "" || word.Match(s.pattern, strings.ToLower(path)) || word.Match(s.pattern+"/*", strings.ToLower(path)))
}

// selection returns the files that the pathspecs select, or with none, the whole worktree.
// What is unknown in a pathspec could be anything.
func (c *command) selection(kinds loss.Kind, pathspecs []string) []loss.Query {
	var included, excluded []pathspec
	listed := false
	for _, text := range pathspecs {
		if results, ok := c.Results(text); ok {
			for _, path := range results {
				included = append(included, pathspec{path: path})
			}
			listed = true
		} else if spec, excludes := c.parsePathspec(text); !excludes {
			included = append(included, spec)
		} else if word.Known(text) {
			excluded = append(excluded, spec)
		}
	}
	if included == nil && !listed {
		included = []pathspec{{path: c.repo().root}}
	}
	files := make([]loss.Query, len(included))
	for i, spec := range included {
		files[i] = loss.Query{Path: spec.path, Kinds: kinds, Only: func(path string) bool {
			return spec.selects(path) && c.Files.Stat(path).Kind != view.Absent &&
				!slices.ContainsFunc(excluded, func(s pathspec) bool { return s.selects(path) })
		}}
	}
	return files
}

// listing returns a word for the files that ls-files may print, tracked or not.
func (c *command) listing() string {
	files := c.selection(0, c.inv.Operands)
	return c.Find(ledger.Search{Root: ".", Test: func(v ledger.Visit) (bool, bool) {
		isSelected := slices.ContainsFunc(files, func(q loss.Query) bool { return q.Only(v.Resolved) })
		return isSelected && v.Kind == view.File, filepath.Base(v.Resolved) != ".git"
	}})
}

func (c *command) parsePathspec(text string) (spec pathspec, excludes bool) {
	magic, root := "", c.repo().root
	if rest, ok := strings.CutPrefix(text, ":("); ok {
		magic, text, _ = strings.Cut(rest, ")")
	} else if rest, ok := strings.CutPrefix(text, ":"); ok {
		text = strings.TrimLeft(rest, "/!^")
		magic = rest[:len(rest)-len(text)]
	}
	excludes = strings.Contains(magic, "exclude") || strings.ContainsAny(magic, "!^")
	dir := c.Dir
	if _, inside := realpath.Below(root, dir); !inside || strings.Contains(magic, "top") || strings.Contains(magic, "/") {
		dir = root
	}
	if !word.Known(dir) || word.Prefix(text) == "" && text != "" {
		return pathspec{path: root}, excludes
	}
	if !word.Known(text) {
		text = word.Prefix(text) + "*"
	}
	text = strings.ReplaceAll(text, "**/", "*")
	wildcard := strings.IndexAny(text, "*?[")
	if strings.Contains(magic, "icase") {
		wildcard = 0
	}
	if located := c.Files.Locate(dir, text); wildcard < 0 || c.Exists(located) {
		return pathspec{path: located}, excludes
	}
	folder, _ := filepath.Split(text[:wildcard])
	spec.path = c.Files.Resolve(dir, folder)
	spec.pattern = strings.ToLower(word.Escape(spec.path+string(filepath.Separator)) + text[len(folder):])
	return spec, excludes
}
