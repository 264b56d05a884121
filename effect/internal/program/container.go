package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// container follows docker and its like, whose guests can delete from the folders that are mounted.
func container(p *shell.Process, inv *table.Invocation) word.Stream {
	if p.Guest || inv.In(table.Guest) == nil {
		return Apply(p, inv)
	}
	defer func() { p.Mounts = nil }()
	mount := func(source, target string, readOnly bool) {
		isFolder := strings.HasPrefix(source, ".") || path.IsAbs(source) || filepath.IsAbs(source) // Else it names a volume.
		if isFolder && !readOnly && path.IsAbs(target) {
			p.Mounts = append(p.Mounts, ledger.Mount{Source: p.Resolve(source), Target: path.Clean(target)})
		}
	}
	for _, volume := range inv.All("--volume") {
		source, rest, _ := strings.Cut(volume, ":")
		target, options, _ := strings.Cut(rest, ":")
		mount(source, target, slices.Contains(strings.Split(options, ","), "ro"))
	}
	for _, fields := range inv.All("--mount") {
		var source, target string
		var readOnly bool
		for field := range strings.SplitSeq(fields, ",") {
			switch key, value, _ := strings.Cut(field, "="); key {
			case "source", "src":
				source = value
			case "target", "destination", "dst":
				target = value
			case "readonly", "ro":
				readOnly = value != "false"
			}
		}
		mount(source, target, readOnly)
	}
	return Apply(p, inv)
}
