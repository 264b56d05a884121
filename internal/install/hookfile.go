package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"github.com/dhfgate/dhf/internal/settings"
)

// A handler is one hook in a host's settings. No host uses all the fields.
type handler struct {
	Type       string  `json:"type"`
	Name       string  `json:"name,omitzero"`
	Command    string  `json:"command,omitzero"`
	Bash       string  `json:"bash,omitzero"`
	Timeout    float64 `json:"timeout,omitzero"`
	TimeoutSec float64 `json:"timeoutSec,omitzero"`
	OnFailure  string  `json:"onFailure,omitzero"`

	// Install sets none of these. Each lets some calls run unjudged.
	Async       bool   `json:"async,omitzero"`
	AsyncRewake bool   `json:"asyncRewake,omitzero"`
	If          string `json:"if,omitzero"`
	Matcher     string `json:"matcher,omitzero"`
}

func (h handler) line() string { return h.Command + h.Bash }

// A group is the handlers for the tools that a matcher selects.
type group struct {
	Matcher string    `json:"matcher,omitzero"`
	Hooks   []handler `json:"hooks"`
}

// A registration is a handler that runs dhf, and its place in a file.
type registration struct {
	handler
	command        command
	event, matcher string
	group, index   int
}

func (r registration) matchesAll() bool {
	return r.matcher == "" || r.matcher == "*" || r.matcher == ".*"
}

// A hookFile is one of a host's JSON settings files.
type hookFile struct {
	*settings.JSON
	host   *Host
	path   string
	stored []byte // nil if the file does not exist
}

// open reads the settings at path, which need not exist.
func (h *Host) open(path string) (*hookFile, error) {
	stored, doc, err := load(path, settings.ParseJSON)
	if err != nil {
		return nil, err
	}
	file := &hookFile{JSON: doc, host: h, path: path, stored: stored}
	if err := file.Decode(new(map[string]any), "hooks"); err != nil {
		return nil, unreadable(path, err)
	}
	for _, event := range h.events {
		if _, err := file.groups(event); err != nil {
			return nil, unreadable(path, err)
		}
	}
	return file, nil
}

// load returns the bytes at path, nil if there is no file, and their document.
func load[D any](path string, parse func([]byte) (D, error)) (stored []byte, doc D, err error) {
	if stored, err = read(path); err != nil {
		return nil, doc, err
	}
	if doc, err = parse(stored); err != nil {
		return nil, doc, unreadable(path, err)
	}
	return stored, doc, nil
}

func read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func unreadable(path string, err error) error { return fmt.Errorf("cannot read %s: %w", path, err) }

// groups returns the hooks of event. A flat list is one group.
func (f *hookFile) groups(event string) ([]group, error) {
	if f.host.flat {
		groups := []group{{}}
		return groups, f.Decode(&groups[0].Hooks, "hooks", event)
	}
	var groups []group
	err := f.Decode(&groups, "hooks", event)
	return groups, err
}

// registrations returns dhf's handlers for events, in the order of the file.
func (f *hookFile) registrations(events ...string) []registration {
	var found []registration
	for _, event := range events {
		groups, _ := f.groups(event) // Checked when the file was opened.
		for g, group := range groups {
			for i, handler := range group.Hooks {
				if command, ours := parseCommand(f.host, handler.line()); ours {
					found = append(found, registration{handler, command, event, group.Matcher, g, i})
				}
			}
		}
	}
	return found
}

// calls returns the registrations for the event of a call.
func (f *hookFile) calls() []registration { return f.registrations(f.host.events[0]) }

// register makes c the one hook of dhf's for event. It keeps the place of one
// that is there, and otherwise goes last, so that no other hook moves.
func (f *hookFile) register(event string, c command) error {
	present := f.registrations(event)
	keep := slices.IndexFunc(present, registration.matchesAll)
	if len(present) > 0 {
		c.variables = present[max(keep, 0)].command.variables
	}
	wanted := f.host.handler(c.line(f.host, event))
	if keep >= 0 {
		if kept := present[keep]; kept.handler != wanted {
			if err := f.Set(wanted, f.pathOf(kept)...); err != nil {
				return err
			}
		}
		return f.unregister(slices.Delete(present, keep, keep+1))
	}
	if err := f.unregister(present); err != nil {
		return err
	}
	if f.host.flat {
		return f.Append(wanted, "hooks", event)
	}
	return f.Append(group{Hooks: []handler{wanted}}, "hooks", event)
}

func (f *hookFile) unregister(registrations []registration) error {
	for _, r := range slices.Backward(registrations) {
		groups, err := f.groups(r.event)
		path := f.pathOf(r)
		switch {
		case err != nil:
		case f.host.flat || len(groups[r.group].Hooks) > 1:
			f.Remove(path...)
		case f.host.indexed && r.group < len(groups)-1:
			// Later hooks would move up, and the host would stop trusting them.
			err = f.Set([]handler{}, path[:len(path)-1]...)
		default:
			f.Remove(path[:len(path)-2]...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *hookFile) pathOf(r registration) []string {
	if f.host.flat {
		return []string{"hooks", r.event, strconv.Itoa(r.index)}
	}
	return []string{"hooks", r.event, strconv.Itoa(r.group), "hooks", strconv.Itoa(r.index)}
}

// value returns the setting at path, or the zero value if it is not a T.
func value[T any](f *hookFile, path ...string) T {
	var v T
	_ = f.Decode(&v, path...)
	return v
}

// disableAllHooks is the switch that Claude Code and Copilot CLI share.
func disableAllHooks(f *hookFile) []string {
	if value[bool](f, "disableAllHooks") {
		return []string{"disableAllHooks"}
	}
	return nil
}
