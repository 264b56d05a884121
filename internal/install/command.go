package install

import (
	"path"
	"strings"

	"github.com/dhfgate/dhf/internal/shellword"
)

// Most hosts run a call whose hook is missing or has crashed, and some send an
// agent back for ever if that happens at a stop. The end of each command turns
// such a failure into a block for a call, and into a warning for all else.
const (
	onFailure  = " || { echo 'dhf: the hook failed"
	failClosed = onFailure + ", so this is blocked. Ask the person you work for to run: dhf doctor' >&2; exit 2; }"
	failOpen   = onFailure + ". To see why, run: dhf doctor' >&2; exit 1; }"
)

// installedVariable tells the hook that it stands in a file of install's, and so
// that its absence from all of those means that it has been removed.
const (
	installedVariable = "DHF_INSTALLED"
	installedMark     = installedVariable + "=1 "
)

// A command is the shell command of one of dhf's hooks.
type command struct {
	// variables are the DHF_ assignments that the owner has put in front.
	variables string
	// binary is the hook binary, quoted for the shell.
	binary string
}

func commandFor(binary string) command { return command{binary: shellword.Join(binary)} }

// line returns the command as it is registered for one of the host's events.
func (c command) line(h *Host, event string) string {
	run := c.variables + c.binary + " hook " + h.Name
	switch event {
	case h.events[0]:
		return run + failClosed
	case configChange:
		return installedMark + run + failClosed
	}
	return run + failOpen
}

// parseCommand recognises a line that [command.line] wrote, and a plain
// "dhf hook HOST" that was written by hand. Other guards have a hook command too.
func parseCommand(h *Host, line string) (c command, ours bool) {
	line, _, installed := strings.Cut(strings.TrimPrefix(line, installedMark), onFailure)
	line, _, _ = strings.Cut(line, " || ")
	c.binary, ours = strings.CutSuffix(strings.TrimSpace(line), " hook "+h.Name)
	for strings.HasPrefix(c.binary, "DHF_") {
		assignment, rest, _ := strings.Cut(c.binary, " ")
		c.variables, c.binary = c.variables+assignment+" ", rest
	}
	return c, ours && (installed || path.Base(strings.Trim(c.binary, `'"`)) == "dhf")
}
