package recipe

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/internal/shellword"
)

// A task is an entry of a Taskfile, a deno.json or a composer.json, or a step of
// one. All three write it as a command, a list of steps or a mapping.
type task struct {
	Cmd, Command string
	Task         string // another task, by name
	Dir          string
	Cmds         []task
	Deps         []task
	Dependencies []task
}

func (t *task) UnmarshalYAML(node *yaml.Node) error {
	type fields task
	switch node.Kind {
	case yaml.ScalarNode:
		return node.Decode(&t.Cmd)
	case yaml.SequenceNode:
		return node.Decode(&t.Cmds)
	default:
		return node.Decode((*fields)(t))
	}
}

// Taskfile returns the shell lines of the named tasks of a Taskfile.
func Taskfile(taskfile string, names []string) []string {
	if len(names) == 0 {
		names = []string{"default"}
	}
	lines := taskLines(taskfile, names)
	for i, line := range lines {
		lines[i] = interpolate(line)
	}
	return lines
}

// Manifest returns the shell lines of the task of a deno.json, or the script of
// a composer.json, that the first operand names. The others are its arguments.
func Manifest(manifest string, operands []string) []string {
	if len(operands) == 0 {
		return nil
	}
	lines := taskLines(manifest, operands[:1])
	if len(lines) > 0 && len(operands) > 1 {
		lines[len(lines)-1] += " " + shellword.Join(operands[1:]...)
	}
	return lines
}

func taskLines(text string, names []string) (lines []string) {
	var file struct{ Tasks, Scripts map[string]task }
	var document yaml.Node
	// Only a plain decoding notices aliases that loop or multiply.
	if yaml.Unmarshal([]byte(text), &document) != nil || document.Decode(new(any)) != nil {
		return nil
	}
	_ = document.Decode(&file) // Entries of another shape are left out, and the rest still count.
	tasks := file.Tasks
	if tasks == nil {
		tasks = file.Scripts
	}
	var follow func(t task, dir string)
	call := func(name string) {
		if t, ok := tasks[name]; ok {
			delete(tasks, name) // It runs once.
			follow(t, t.Dir)
		}
	}
	follow = func(t task, dir string) {
		for _, needed := range append(t.Deps, t.Dependencies...) {
			call(needed.Cmd + needed.Task)
		}
		call(t.Task)
		// Composer writes @name for another script, and @php for the program.
		command, refers := strings.CutPrefix(t.Cmd+t.Command, "@")
		switch _, isTask := tasks[command]; {
		case refers && isTask:
			call(command)
		case command != "" && dir != "":
			lines = append(lines, `cd "`+dir+"\" || exit\n"+command)
		case command != "":
			lines = append(lines, command)
		}
		for _, step := range t.Cmds {
			follow(step, dir)
		}
	}
	for _, name := range names {
		call(name)
	}
	return lines
}
