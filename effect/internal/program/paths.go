package program

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// mktemp makes up a name, which is as good as the real one: nothing lies there yet.
func (r *Runner) mktemp(p *shell.Process, inv *table.Invocation) word.Stream {
	r.tempFiles++
	template := word.At(inv.Operands, 0, "tmp.XXXXXXXXXX")
	name := template + "." + strconv.Itoa(r.tempFiles)
	if len(inv.Operands) == 0 || inv.Has("-t", "--tmpdir", "-p") {
		name = cmp.Or(inv.Last("--tmpdir", "-p"), p.Getenv("TMPDIR"), "/tmp") + "/" + name
	}
	switch {
	case inv.Dry:
	case inv.Has("--directory"):
		p.Mkdir(name)
	default:
		p.Touch(name)
	}
	return word.Text(name + "\n")
}

// pathName follows the utilities that print a part or a form of a path.
func pathName(p *shell.Process, inv *table.Invocation) word.Stream {
	if len(inv.Operands) == 0 {
		return word.Stream{}
	}
	name := inv.Operands[0]
	trimmed := cmp.Or(strings.TrimRight(name, "/"), name)
	switch {
	case p.Program == "dirname" && word.Known(path.Base(name)):
		name = cmp.Or(strings.TrimRight(trimmed[:strings.LastIndexByte(trimmed, '/')+1], "/"), path.Dir(trimmed))
	case p.Program == "dirname":
		name = name[:strings.LastIndexByte(word.Prefix(name), '/')+1] + word.Unknown
	case p.Program == "basename" && word.Known(path.Base(name)) && !inv.Has("--suffix", "--multiple"):
		name = strings.TrimSuffix(path.Base(name), word.At(inv.Operands, 1, ""))
	case p.Program == "realpath" && !inv.Has("--relative-to"), p.Program == "readlink" && inv.Has("--canonicalize"):
		name = p.Resolve(name)
	default:
		name = word.Unknown
	}
	return word.Text(name + "\n")
}
