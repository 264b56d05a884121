package gitcmd

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/loss"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// piped returns the git command whose output p reads, if it is the named one.
func (s *State) piped(p *shell.Process, name string) *command {
	if s.piping == nil || s.piping.global.Operands[0] != name || !p.Stdin.Has(word.Piped) {
		return nil
	}
	// It is p that does the harm, to the files that git has chosen.
	source, process := *s.piping, *p
	process.Dir, source.Process = source.Dir, &process
	return &source
}

// Reverse records that p takes back the patch on its input, which is a discard if git diff prints it.
func (s *State) Reverse(p *shell.Process) {
	diff := s.piped(p, "diff")
	if diff == nil || diff.inv.Has("--cached", "--staged", "-R") {
		return
	}
	operands, commits := diff.inv.Operands, diff.inv.Dashes
	if commits < 0 {
		if commits = slices.IndexFunc(operands, diff.isPath); commits < 0 {
			commits = len(operands)
		}
	}
	switch {
	case commits == 0:
		diff.overwrite(loss.Unstaged, operands)
	case commits == 1 && !strings.Contains(operands[0], ".."): // Else the worktree is on neither side.
		diff.overwrite(loss.Edited, operands[1:])
	}
}

// Extract records that p unpacks its input in dir, which is a discard if git archive prints it there.
func (s *State) Extract(p *shell.Process, dir string) {
	archive := s.piped(p, "archive")
	if archive != nil && len(archive.inv.Operands) > 0 && !archive.inv.Has("--prefix", "--remote") && p.Resolve(dir) == archive.Dir {
		archive.overwrite(loss.Edited, archive.inv.Operands[1:])
	}
}
