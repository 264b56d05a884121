package install

import (
	"fmt"
	"slices"

	"github.com/dhfgate/dhf/internal/realpath"
)

// A Status says how much a [Finding] matters.
type Status string

// The statuses.
const (
	OK    Status = "ok"
	Note  Status = "note"
	Fault Status = "fault"
)

// A Finding is the result of one check. A fault has a Fix.
type Finding struct {
	Status Status `json:"status"`
	Text   string `json:"text"`
	Fix    string `json:"fix,omitempty"`
}

func note(format string, args ...any) Finding {
	return Finding{Status: Note, Text: fmt.Sprintf(format, args...)}
}

func fault(fix, format string, args ...any) Finding {
	return Finding{Status: Fault, Text: fmt.Sprintf(format, args...), Fix: fix}
}

func switchedOff(path, setting string) Finding {
	return fault("Remove that setting.", "%s turns the hook off with %s", path, setting)
}

// Audit reads the host's settings at site. It reports whether any register dhf,
// and what would keep the host from running the hook. It runs nothing.
func (h *Host) Audit(site Site) (registered bool, findings []Finding) {
	var commands []string
	for _, path := range h.files(site) {
		file, err := h.open(path)
		if err != nil {
			findings = append(findings, fault("Mend the file.", "%v", err))
			continue
		}
		if h.switches != nil {
			for _, setting := range h.switches(file) {
				findings = append(findings, switchedOff(path, setting))
			}
		}
		if len(file.registrations(h.events...)) > 0 {
			registered = true
			findings = append(findings, file.audit(site)...)
		}
		for _, r := range file.calls() {
			if !h.merges || !slices.Contains(commands, r.line()) {
				commands = append(commands, r.line())
			}
		}
	}
	if err := CheckSteering(h.Name, site.Dir, site.Home); registered && err != nil {
		findings = append(findings, fault("Remove it there, and set it where you start the host.", "%v, so every call is blocked", err))
	}
	if len(commands) > 1 {
		findings = append(findings, fault("Run `"+site.CLI+" uninstall --project "+h.Name+"`, or remove the extra hook by hand.",
			"dhf is registered more than once, so one hook would spend an approval and the next would block the call"))
	}
	return registered, findings
}

func (f *hookFile) audit(site Site) (findings []Finding) {
	if !f.loads() {
		findings = append(findings, fault("Make it plain JSON.",
			"%s does not load %s, because of a comment, a trailing comma or a byte order mark", f.host.program, f.path))
	}
	for _, event := range f.host.events {
		present := f.registrations(event)
		switch i := slices.IndexFunc(present, registration.matchesAll); {
		case len(present) == 0:
			findings = append(findings, fault(f.reinstall(site), "%s has no hook for %s", f.path, event))
		case i < 0:
			findings = append(findings, fault(f.reinstall(site), "the hook for %s in %s matches only %q", event, f.path, present[0].matcher))
		case present[i].handler != f.host.handler(present[i].command.line(f.host, event)):
			findings = append(findings, fault(f.reinstall(site), "the hook for %s in %s is narrowed, or lacks the timeout or the handling of failure that dhf installs", event, f.path))
		}
	}
	if f.host.audit != nil {
		findings = append(findings, f.host.audit(site, f)...)
	}
	return findings
}

// loads reports whether the host accepts the file's syntax.
func (f *hookFile) loads() bool {
	accepts := f.host.syntax
	return (f.Plain() || accepts.comments && !f.TrailingCommas()) && (!f.Marked() || accepts.byteOrderMark)
}

// reinstall returns the fix for a fault that installing again mends.
func (f *hookFile) reinstall(site Site) string {
	switch f.path {
	case f.host.File(site, User):
		return "Run `" + site.CLI + " install " + f.host.Name + "`."
	case f.host.File(site, Project):
		return "Run `" + site.CLI + " install --project " + f.host.Name + "`."
	}
	return "Remove dhf's hooks from that file, and run `" + site.CLI + " install " + f.host.Name + "`."
}

// guardsIn reports whether the host sends every call to dhf on account of the file at path.
func (h *Host) guardsIn(path string) bool {
	file, err := h.open(path)
	return err == nil && file.loads() && len(h.switches(file)) == 0 && slices.ContainsFunc(file.calls(), registration.matchesAll)
}

func sameFile(a, b string) bool { return realpath.Of(a) == realpath.Of(b) }
