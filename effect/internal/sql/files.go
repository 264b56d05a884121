package sql

import (
	"strings"

	"github.com/dhfgate/dhf/effect/internal/filter"
)

// Files returns the files and shell commands that the commands of sqlite3 and psql name.
func Files(statements string) (script filter.Script) {
	for line := range strings.Lines(statements) {
		words := strings.Fields(strings.TrimRight(line, "; \r\n"))
		if len(words) < 2 {
			continue
		}
		last := strings.Trim(words[len(words)-1], `'"`)
		switch command := strings.ToLower(words[0]); {
		case oneOf(command, `.shell .system \!`):
			script.Commands = append(script.Commands, strings.Join(words[1:], " "))
		case oneOf(command, `.backup .save .clone .output .once \o vacuum`):
			if last != "stdout" && last != "" && last[0] != '-' && (command != "vacuum" || strings.EqualFold(words[len(words)-2], "into")) {
				script.Writes = append(script.Writes, last)
			}
		case command == ".import":
			script.Reads = append(script.Reads, strings.Trim(words[len(words)-2], `'"`))
		}
	}
	return script
}
