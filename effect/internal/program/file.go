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

// maxHomemade is the size of the longest script that is followed although it has
// a tool's name. A longer one is the tool's own launcher, as gradlew is.
const maxHomemade = 4 << 10

// runFile follows a program that is named by its path. It reports false if the
// program is also, or only, to be judged by its name.
func (r *Runner) runFile(p *shell.Process) (word.Stream, bool) {
	path := p.Argv[0]
	content := p.Files.Open(p.Resolve(path))
	if content.IsLoaded() && (!word.Bare(content.Peek()) || content.Has(word.Fetched)) {
		return runScript(p, content.String()), true
	}
	// A project's own ./test or ./install is not the utility, but its ./gradlew is Gradle.
	command, isOwners := r.find(p.Program)
	switch {
	case isOwners || p.IsInstalled(path):
		return word.Stream{}, false
	case command == nil:
	case command.Subcommands != nil || command.Verbs != nil:
		// Its ./migrate may be either.
		if text := content.String(); len(text) <= maxHomemade && isShellScript(text) {
			runScript(p, text)
		}
		return word.Stream{}, false
	case filepath.Base(filepath.Dir(path)) == "bin" && content.IsLoaded():
		return word.Stream{}, false
	}
	return runScript(p, content.String()), true
}

// runScript follows the interpreter that the system would start for the text of p's program.
func runScript(p *shell.Process, text string) word.Stream {
	words := interpreter(text)
	if len(words) == 0 {
		words = []string{"sh"}
	}
	return p.Spawn(slices.Concat(words, p.Argv)...)
}

func isShellScript(text string) bool {
	return slices.ContainsFunc(interpreter(text), func(word string) bool { return strings.HasSuffix(word, "sh") })
}

// interpreter returns the words of text's #! line.
func interpreter(text string) []string {
	line, _, _ := strings.Cut(strings.TrimPrefix(text, "\uFEFF"), "\n")
	if words, ok := strings.CutPrefix(line, "#!"); ok {
		return strings.Fields(words)
	}
	return nil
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
