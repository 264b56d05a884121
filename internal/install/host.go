// Package install registers dhf's hook in the settings of agent hosts, takes it
// out again, and checks that it works.
package install

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/internal/suggest"
)

// hostTimeout is how many seconds a host is told to wait. It then runs the
// call, so the hook's own deadline must come first.
const hostTimeout = 30

// A Site is a user and the project that they are in.
type Site struct {
	// Dir is where the host is started: Project, or a folder below it.
	Home, Project, Dir string
	Getenv             func(name string) string
	// CLI is how the user's shell runs dhf, for use in fixes.
	CLI string
}

// A Scope says whose settings hold a registration.
type Scope string

// The scopes.
const (
	User    Scope = "user"
	Project Scope = "project"
)

// A Host describes where and how one agent host takes hooks.
type Host struct {
	// Name is the host's argument to dhf hook.
	Name string
	// Unreported lists what the host does not tell its hooks.
	Unreported []string

	program string              // the host's own command
	dir     func(Site) string   // holds the user's settings
	file    string              // takes the user's hooks; in dir
	local   string              // takes the project's hooks; in the project
	others  func(Site) []string // more JSON settings that the host loads
	syntax  syntax

	events  []string // the event of a call comes first
	handler func(command string) handler
	flat    bool // an event lists handlers, not groups of them
	merges  bool // one command runs once, though two files register it
	indexed bool // the host knows a hook by its place in the list

	// adjust changes the host's other settings to suit the hooks in a file.
	adjust func(*Plan, Site, *hookFile) error
	// audit finds what, outside the hooks in a file, keeps them from working.
	audit func(Site, *hookFile) []Finding
	// switches returns the settings by which a file turns hooks off.
	switches func(*hookFile) []string

	// envFiles are a project's files whose variables the host hands to hooks, and
	// steeredBy returns those of dhf's that such a file sets.
	envFiles  []string
	steeredBy func(content []byte) []string

	probe  string   // the payload of a shell call, given a folder and a command as JSON
	denial []string // the path to "deny" in the answer that the host obeys
}

// syntax is what a host accepts in its hook settings beyond plain JSON.
type syntax struct{ comments, byteOrderMark bool }

// Hosts returns the hosts that dhf can be installed in.
func Hosts() []*Host { return []*Host{&claudeCode, &codex, &gemini, &copilot} }

// Names returns the names of [Hosts].
func Names() []string {
	var names []string
	for _, host := range Hosts() {
		names = append(names, host.Name)
	}
	return names
}

// Named returns the host that has name, or whose command has.
func Named(name string) (*Host, error) {
	for _, host := range Hosts() {
		if strings.EqualFold(name, host.Name) || strings.EqualFold(name, host.program) {
			return host, nil
		}
	}
	return nil, fmt.Errorf("unknown host %q: %s", name, suggest.Instead(name, Names()))
}

// Found reports whether the user has the host's command or its settings.
func (h *Host) Found(site Site) bool {
	places := []string{h.dir(site), h.File(site, Project)}
	for _, dir := range filepath.SplitList(site.Getenv("PATH")) {
		places = append(places, filepath.Join(dir, h.program))
	}
	return slices.ContainsFunc(places, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}

// File returns the path of the settings that take the hooks of scope.
func (h *Host) File(site Site, scope Scope) string {
	if scope == Project {
		return site.inProject(h.local)
	}
	return filepath.Join(h.dir(site), filepath.FromSlash(h.file))
}

// files returns every JSON file of settings that the host loads at site.
func (h *Host) files(site Site) []string {
	paths := []string{h.File(site, User)}
	for _, dir := range []string{site.Project, site.Dir} {
		site.Project = dir
		paths = append(paths, h.File(site, Project))
		if h.others != nil {
			paths = append(paths, h.others(site)...)
		}
	}
	return distinct(paths...) // A project may be the home itself.
}

func distinct(paths ...string) (kept []string) {
	for _, path := range paths {
		if !slices.Contains(kept, path) {
			kept = append(kept, path)
		}
	}
	return kept
}

func (s Site) inProject(path string) string {
	return filepath.Join(s.Project, filepath.FromSlash(path))
}

// dir returns the folder in variable, or else the usual one in the home.
func (s Site) dir(variable, usual string) string {
	return cmp.Or(s.Getenv(variable), filepath.Join(s.Home, usual))
}
