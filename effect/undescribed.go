package effect

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dhfgate/dhf/effect/internal/shell"
	"github.com/dhfgate/dhf/effect/internal/table"
)

// checkNamesake judges an input that has none of the fields of the built-in tool
// of its name, and so may be for a harness's own. A tool that only looks has its
// paths checked. Of any other, the command or the target is unknown.
func checkNamesake(p *shell.Process, tool *table.Command, input any) error {
	var needed []string
	for _, field := range tool.Inputs {
		if slices.Contains([]table.Role{table.Shell, table.Code, table.Write, table.Edit, table.URL}, field.Role) {
			needed = append(needed, field.Text)
		}
	}
	if needed == nil {
		checkPaths(p, "read", "", input)
		return nil
	}
	fields, _ := input.(map[string]any)
	for name, value := range fields {
		known := slices.ContainsFunc(tool.Inputs, func(field table.Value) bool { return field.Text == name })
		switch value.(type) {
		case string, []any, map[string]any:
			if !known && name != "description" {
				return fmt.Errorf("dhf knows a tool of that name by the field %s, which is missing; "+
					"if this is another tool, its owner must describe it under tools: in the policy", strings.Join(needed, " or "))
			}
		}
	}
	return nil
}

// checkPaths looks through the input of a tool that nobody described for paths
// that no tool may touch.
func checkPaths(p *shell.Process, tool, key string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			checkPaths(p, tool, key, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			checkPaths(p, tool, key, value[key])
		}
	case string:
		path := p.Home(strings.TrimPrefix(value, "file://"))
		if strings.Contains(path, "\n") || !isPath(key, value) {
			return
		}
		cause := p.Cause
		cause.Words += " " + value
		if cause.IsCredential(path) {
			cause.Read(path)
		} else if !mentions(tool, "read get list search view find stat") || mentions(tool, "write edit create delete remove move update set replace") {
			cause.WriteIfGuarded(path)
		}
	}
}

// isPath reports whether a field is named like a path, or holds nothing but an absolute one.
func isPath(key, value string) bool {
	if mentions(key, "content contents text body title message query pattern prompt description") {
		return false
	}
	return mentions(key, "path paths file files filename filepath dir directory folder source src destination dest target to from output uri") ||
		!strings.Contains(value, " ") && (strings.HasPrefix(value, "/") || strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "file://"))
}

// mentions reports whether a name in snake, kebab or camel case has one of the words.
func mentions(name, words string) bool {
	var spaced strings.Builder
	for _, r := range name {
		if !unicode.IsLower(r) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return slices.ContainsFunc(strings.Fields(spaced.String()), func(part string) bool { return slices.Contains(strings.Fields(words), part) })
}
