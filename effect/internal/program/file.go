package program

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// runFile follows a program that is named by its path. It reports false if the
// program's name says more than its text does.
func (r *Runner) runFile(p *shell.Process) (word.Stream, bool) {
	path := p.Argv[0]
	content := p.Files.Open(p.Resolve(path))
	if !content.IsLoaded() || word.Bare(content.Peek()) && !content.Has(word.Fetched) {
		// A project's own ./test or ./install is not the utility, but its ./gradlew is Gradle.
		command, isOwners := r.find(p.Program)
		isTool := command != nil && (isOwners || command.Subcommands != nil || command.Verbs != nil || filepath.Base(filepath.Dir(path)) == "bin" && content.IsLoaded())
		if isTool || p.IsInstalled(path) {
			return word.Stream{}, false
		}
	}
	text := strings.TrimPrefix(content.String(), "\uFEFF")
	line, _, _ := strings.Cut(text, "\n")
	if interpreter, ok := strings.CutPrefix(line, "#!"); ok && strings.TrimSpace(interpreter) != "" {
		return p.Spawn(slices.Concat(strings.Fields(interpreter), p.Argv)...), true
	}
	return p.Spawn(slices.Concat([]string{"sh"}, p.Argv)...), true
}

// onChangedPath returns the file that p's name leads to in a folder that the call adds to PATH, or "".
func onChangedPath(p *shell.Process) string {
	folders, changed := p.Assigned("PATH")
	if !changed || strings.Contains(p.Argv[0], "/") {
		return ""
	}
	inherited := strings.Split(p.Session.Getenv("PATH"), ":")
	for folder := range strings.SplitSeq(folders, ":") {
		file := cmp.Or(folder, ".") + "/" + p.Argv[0]
		if !slices.Contains(inherited, folder) && p.Exists(file) && p.Files.Stat(p.Resolve(file)).Kind == view.File {
			return file
		}
	}
	return ""
}
