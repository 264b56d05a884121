package program

import (
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/ledger"
	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
	"github.com/dhfgate/dhf/effect/internal/word"
)

// find follows the actions of find. Each gets a word that stands for the files that reach it.
func find(p *shell.Process, _ *table.Invocation) word.Stream {
	args := p.Argv[1:]
	for len(args) > 0 && slices.Contains([]string{"-H", "-L", "-P", "-E", "-X", "-s", "-x", "--"}, args[0]) {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "!" || arg == "(" })
	if end < 0 {
		end = len(args)
	}
	roots := args[:end]
	if end == 0 {
		roots = []string{"."}
	}
	expression := parseFind(p, args[end:])
	var printed []word.Stream
	for _, root := range roots {
		p.Name(root)
		for i, action := range expression.actions {
			found := p.Find(ledger.Search{Root: root, Names: expression.names, Test: expression.reaches(i)})
			printed = append(printed, findAction(*p, action, found))
		}
	}
	return word.Concat(printed...)
}

func findAction(p shell.Process, action []string, found string) word.Stream {
	switch action[0] {
	case "-delete":
		p.Remove(found, ledger.Swept)
	case "-print", "-print0":
		return word.Text(found + "\n")
	case "-fprint", "-fprint0", "-fprintf", "-fls":
		p.Write(word.At(action, 1, ""), word.Text(word.Unknown))
	case "-exec", "-execdir", "-ok", "-okdir":
		if strings.HasSuffix(action[0], "dir") {
			found, p.Dir = p.Resolve(found), p.Resolve(word.Prefix(found)+word.Unknown)
		}
		return p.Spawn(replaceIn(action[1:], "{}", found)...)
	default:
		return word.Text(word.Unknown)
	}
	return word.Stream{}
}

func replaceIn(words []string, placeholder, value string) []string {
	replaced := make([]string, len(words))
	for i, w := range words {
		if strings.Count(w, placeholder)*len(value) > word.MaxLength {
			value = word.Blur(value)
		}
		replaced[i] = strings.ReplaceAll(w, placeholder, value)
	}
	return replaced
}

// fd follows fd, whose pattern is taken to match everything unless it is plain text or a glob.
func fd(p *shell.Process, inv *table.Invocation) word.Stream {
	output := Apply(p, &table.Invocation{Commands: inv.Commands, Values: slices.DeleteFunc(slices.Clone(inv.Values), func(v table.Value) bool {
		return v.Role == table.Wrapped
	})})
	pattern, root := word.At(inv.Operands, 0, ""), word.At(inv.In(table.Name), 0, ".")
	if !inv.Has("--glob") {
		if pattern = strings.NewReplacer(`\.`, ".", "^", "", "$", "").Replace(pattern); pattern == "." || strings.ContainsAny(pattern, `*+?|([{\`) {
			pattern = ""
		}
		pattern = "*" + pattern + "*"
	}
	args := []string{"-mindepth", "1", "-iname", pattern}
	if extensions := inv.All("--extension"); len(extensions) == 1 {
		args = append(args, "-iname", "*."+strings.TrimPrefix(extensions[0], "."))
	}
	if !inv.Has("--hidden", "--unrestricted") {
		args = slices.Concat([]string{"-name", ".?*", "-prune", "-o"}, args)
	}
	expression := parseFind(p, append(args, "-print"))
	found := p.Find(ledger.Search{Root: root, Names: []string{pattern}, Test: expression.reaches(0)})
	command := append(inv.In(table.Wrapped), inv.Rest...)
	switch {
	case len(command) == 0 && inv.Has("--list-details", "--format"):
		return output
	case len(command) == 0:
		return word.Text(found + "\n")
	case !slices.ContainsFunc(command, func(w string) bool { return strings.Contains(w, "{}") }):
		command = append(command, "{}")
	}
	return p.Spawn(replaceIn(slices.DeleteFunc(command, func(w string) bool { return w == ";" }), "{}", found)...)
}
