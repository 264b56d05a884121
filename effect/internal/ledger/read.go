package ledger

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/credential"
	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
)

const readSecretRemedy = "Ask the person for what you need from it, read a template such as .env.example, " +
	"or hand the file to the program that needs it (--env-file, source)."

// Read records that c reads the content of a file or folder, and returns it.
func (c *Cause) Read(path string) word.Stream {
	if content, ok := numbered(c.pipes, path, pipePrefix); ok {
		return content
	}
	if host, ok := socketHost(path); ok {
		c.Fetch(host)
		return word.Text(word.Fetched)
	}
	if path == "/dev/null" {
		return word.Stream{}
	}
	if path == "" || c.Guest || isStream(path) {
		return word.Text(word.Unknown)
	}
	resolved := c.Resolve(path)
	if c.IsCredential(path) {
		e := c.reading(resolved)
		e.Category, e.Detail, e.Remedy = gate.Secret, "would read credentials from "+c.Show(resolved), readSecretRemedy
		if !word.Known(resolved) {
			e.Detail = "would read a credential file"
		}
		c.Add(e)
		return word.Text(word.Unknown)
	}
	c.Add(c.reading(resolved))
	if strings.HasPrefix(path, "/proc/") && strings.HasSuffix(path, "/environ") {
		return word.Text(word.Environment)
	}
	if !word.Known(resolved) {
		return word.Text(word.Unknown)
	}
	return c.Files.Open(resolved)
}

// Name records that c uses a path without showing its content.
func (c *Cause) Name(path string) {
	if path != "" && !c.Guest && !isStream(path) {
		c.Add(c.reading(c.Resolve(path)))
	}
}

func (c *Cause) reading(resolved string) gate.Effect {
	if !word.Known(resolved) {
		return gate.Effect{Category: gate.Read, Access: gate.Reads}
	}
	return gate.Effect{Category: gate.Read, Access: gate.Reads, Path: resolved, Zone: c.zone(resolved, gate.Reads)}
}

// IsCredential reports whether path leads to credentials that are neither
// committed nor made by the call itself.
func (c *Cause) IsCredential(path string) bool {
	resolved := c.Resolve(path)
	if search, ok := numbered(c.searches, resolved, word.Found); ok {
		return (slices.ContainsFunc(search.Names, namesCredential) || c.IsCredential(search.resolved)) && c.findsCredential(search)
	}
	if !word.Known(resolved) {
		return credential.Is(word.Fill(resolved, "_"), c.Session.Home, func() string { return "" })
	}
	entry := c.Files.Stat(resolved)
	if entry.Kind != view.Absent && entry.Origin == "" {
		return false
	}
	origin := cmp.Or(entry.Origin, resolved)
	isNamed := credential.Is(origin, c.Session.Home, func() string { return c.Files.Open(resolved).String() })
	if isNamed && entry.Kind == view.Dir && credential.Named(filepath.Base(origin)) && filepath.Base(origin) != ".secrets" {
		return false // Such as a Python environment called .env.
	}
	// A home kept elsewhere, by links, still holds its credentials under the usual names.
	isLinked := !isNamed && isRooted(path) && filepath.Clean(path) != resolved &&
		credential.Is(filepath.Clean(path), c.Session.Home, func() string { return "" })
	return (isNamed || isLinked) && (entry.Kind != view.File || !c.isTracked(origin))
}

// ReadMatching records that c reads the files below dir whose names match a pattern.
func (c *Cause) ReadMatching(dir, pattern string) {
	if name := filepath.Base(pattern); namesCredential(name) {
		c.Read(c.Find(Search{Root: dir, Names: []string{name}, Test: func(e Visit) (bool, bool) {
			return word.Match(name, filepath.Base(e.Path)), true
		}}))
	}
}

// namesCredential reports whether a pattern asks for credential files by name.
func namesCredential(pattern string) bool {
	return credential.Named(strings.Trim(pattern, "*")) || credential.Named(strings.ReplaceAll(pattern, "*", "_")) ||
		strings.HasPrefix(pattern, "id_") || strings.HasSuffix(pattern, ".pem") || strings.HasPrefix(pattern, "credentials")
}

func (c *Cause) findsCredential(search Search) bool {
	found := false
	complete := c.walk(search, func(path string) bool {
		found = c.IsCredential(path)
		return !found
	})
	return found || !complete
}

func (l *Ledger) isTracked(path string) bool {
	if tracked, asked := l.tracked[path]; asked {
		return tracked
	}
	repo, ok := git.Find(path)
	if !ok || repo.Root == l.Session.Home { // A repository of dotfiles makes no key public.
		return false
	}
	output, err := repo.Output(l.Context, "--literal-pathspecs", "ls-files", "--", path)
	if l.tracked == nil {
		l.tracked = map[string]bool{}
	}
	l.tracked[path] = err == nil && len(output) > 0
	return l.tracked[path]
}

// Print records that text reaches the agent, a log or a file.
func (c *Cause) Print(text word.Stream) {
	if text.Has(word.Token) {
		c.Add(gate.Effect{
			Category: gate.Secret,
			Detail:   "would print a credential",
			Remedy:   `Pass it straight to the program that needs it. To see whether a variable is set: test -n "$NAME" && echo set`,
		})
	}
}
