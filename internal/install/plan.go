package install

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Plan is the changes to one host's settings. Making one changes nothing.
type Plan struct {
	Edits []Edit
	// Notes tell the owner what the edits do beside registering the hook.
	Notes []string

	scope Scope
	top   string // emptied folders are removed up to this one
}

// An Edit is one file's content before and after. Nil means that there is no file.
type Edit struct {
	Path          string
	Before, After []byte
}

// String says what the edit does to its file.
func (e Edit) String() string {
	switch {
	case e.Before == nil:
		return "Created " + e.Path
	case e.After == nil:
		return "Removed " + e.Path + ", which held nothing else"
	}
	return "Changed " + e.Path
}

// Install plans to register the hook binary, which has an absolute path.
func (h *Host) Install(site Site, scope Scope, binary string) (*Plan, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("dhf install writes commands for a POSIX shell: use WSL, or register `dhf hook " + h.Name + "` by hand")
	}
	command := commandFor(binary)
	if user, err := h.open(h.File(site, User)); scope == Project && err == nil {
		if calls := user.calls(); len(calls) > 0 && (!h.merges || calls[0].command != command) {
			return &Plan{Notes: []string{"The hook in " + user.path + " guards this project already. A second one would judge each call twice."}}, nil
		}
	}
	return h.plan(site, scope, func(plan *Plan, file *hookFile) error {
		if file.Marked() && !h.syntax.byteOrderMark {
			file.Unmark()
			plan.note("Dropped the byte order mark, with which %s does not load the file.", h.program)
		}
		for _, event := range h.events {
			if err := file.register(event, command); err != nil {
				return err
			}
		}
		return nil
	})
}

// Uninstall plans to take back what [Host.Install] changed.
func (h *Host) Uninstall(site Site, scope Scope) (*Plan, error) {
	return h.plan(site, scope, func(_ *Plan, file *hookFile) error {
		return file.unregister(file.registrations(h.events...))
	})
}

func (h *Host) plan(site Site, scope Scope, change func(*Plan, *hookFile) error) (*Plan, error) {
	file, err := h.open(h.File(site, scope))
	if err != nil {
		return nil, err
	}
	plan := &Plan{scope: scope, top: h.dir(site)}
	if scope == Project {
		plan.top = site.Project
	}
	unchanged := file.Bytes()
	if err := change(plan, file); err != nil {
		return nil, unreadable(file.path, err)
	}
	if h.adjust != nil {
		if err := h.adjust(plan, site, file); err != nil {
			return nil, err
		}
	}
	if after := file.Bytes(); !bytes.Equal(after, unchanged) {
		plan.edit(file.path, file.stored, after, file.Empty())
	}
	return plan, nil
}

// edit adds an edit. A file that is left empty goes if install may have made
// it: that is never a link, nor open to other users.
func (p *Plan) edit(path string, before, after []byte, empty bool) {
	if info, err := os.Lstat(path); empty && err == nil && info.Mode() == disk.FileMode {
		after = nil
	} else if after == nil {
		after = []byte{}
	}
	p.Edits = append(p.Edits, Edit{path, before, after})
}

func (p *Plan) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Apply makes the edits, each atomically. If one fails, it takes back the others.
func (p *Plan) Apply() error {
	for i, edit := range p.Edits {
		if err := p.swap(edit.Path, edit.Before, edit.After); err != nil {
			for _, done := range p.Edits[:i] {
				err = errors.Join(err, p.swap(done.Path, done.After, done.Before))
			}
			return err
		}
	}
	return nil
}

func (p *Plan) swap(path string, before, after []byte) error {
	// Hosts write their own settings while they run.
	if now, err := read(path); err != nil {
		return err
	} else if !bytes.Equal(now, before) {
		return fmt.Errorf("%s changed just now: try again", path)
	}
	if after == nil {
		return p.remove(path)
	}
	writer := disk.Writer{Sync: true}
	if info, err := os.Stat(path); err == nil {
		writer.Mode = info.Mode().Perm()
	}
	// Settings are often links into a repository of dotfiles, and must stay so.
	if err := writer.Replace(realpath.Of(path), after); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func (p *Plan) remove(path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		_, isLink := realpath.Readlink(dir)
		if below, _ := realpath.Below(p.top, dir); below == "" || isLink || os.Remove(dir) != nil {
			return nil
		}
	}
}
