package shell

import (
	"path/filepath"
	"slices"

	"github.com/dhfgate/dhf/effect/internal/view"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// changeDir follows cd, pushd and popd.
func (sh *Shell) changeDir(w world, p *Process) worlds {
	letters, operands := options(p.Argv[1:], "")
	moved, stack, from := w, w.vars.list(dirStack), sh.logicalDir(w)
	var target string
	switch {
	case p.Argv[0] == "popd" && len(stack) == 0:
		return worlds{w.with(failed)}
	case p.Argv[0] == "popd":
		target, moved.vars = stack[len(stack)-1], w.vars.setList(dirStack, stack[:len(stack)-1]...)
	case len(operands) == 0:
		target = sh.lookup(w, "HOME").first()
	case operands[0] == "-":
		target = sh.lookup(w, "OLDPWD").first()
	default:
		target = operands[0]
	}
	if p.Argv[0] == "pushd" {
		moved.vars = w.vars.setList(dirStack, append(slices.Clip(stack[max(0, len(stack)-MaxDepth):]), from)...)
	}
	// To cd, ".." takes back the last name, even if that is a link.
	_, physical := letters['P']
	if physical = physical || !word.Known(from+target); !physical {
		if !filepath.IsAbs(target) {
			target = from + "/" + target
		}
		target = filepath.Clean(target)
	}
	if moved.dir = p.Resolve(target); moved.dir != w.dir {
		moved = sh.assign(moved, "OLDPWD", scalar(from))
	}
	if !physical && target != moved.dir {
		moved.vars = moved.vars.setList(linkedDir, target)
	} else if w.vars.has(linkedDir) {
		moved.vars = moved.vars.setList(linkedDir)
	}
	if !word.Known(moved.dir) || sh.guest {
		return worlds{moved.with(likely)}
	}
	if sh.ledger.Files.Stat(moved.dir).Kind == view.Dir {
		return worlds{moved}
	}
	// It would fail now, but something unseen may make the folder first.
	return worlds{moved, w.with(failed)}
}

// logicalDir returns the working directory as the shell names it: by the links that led there.
func (sh *Shell) logicalDir(w world) string {
	if linked := w.vars.list(linkedDir); linked != nil && sh.ledger.Files.Resolve(linked[0], linked[0]) == w.dir {
		return linked[0]
	}
	return w.dir
}
