package view

import (
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// maxGlob bounds the paths that a pattern is expanded to, at each of its parts.
const maxGlob = 10_000

// Glob returns the paths that a shell pattern matches from dir, spelled as the
// shell spells them. It reports false if there are too many to list.
func (v *View) Glob(dir, pattern string, hidden bool) ([]string, bool) {
	paths := []string{""}
	for part := range strings.SplitAfterSeq(pattern, "/") {
		name, isDir := strings.CutSuffix(part, "/")
		var next []string
		for _, path := range paths {
			for _, match := range v.matchIn(dir, path, name, hidden) {
				if !isDir {
					next = append(next, path+match)
				} else if v.Stat(v.Resolve(dir, path+match+"/")).Kind == Dir {
					next = append(next, path+match+"/")
				}
			}
			if len(next) > maxGlob {
				return nil, false
			}
		}
		paths = next
	}
	return paths, true
}

// matchIn returns the names in a folder that one part of a pattern matches.
func (v *View) matchIn(dir, folder, pattern string, hidden bool) []string {
	if !word.IsPattern(pattern) {
		name := word.Unescape(pattern, "")
		if v.Stat(v.Locate(dir, folder+name)).Kind == Absent {
			return nil
		}
		return []string{name}
	}
	var names []string
	for _, name := range v.List(v.Resolve(dir, folder)) {
		if (hidden || name[0] != '.' || pattern[0] == '.') && word.Match(pattern, name) {
			names = append(names, name)
		}
	}
	return names
}
