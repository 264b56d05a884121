// Package recipe finds the shell lines behind a make target, a task or a package script.
package recipe

import (
	"bytes"
	"encoding/json"
)

// PackageScripts returns the script of that name in a package.json, between its
// pre and post scripts if it has them.
func PackageScripts(packageJSON []byte, name string) (lines []string, found bool) {
	var manifest struct {
		Scripts map[string]json.RawMessage `json:"scripts"` // some hold comments as arrays
	}
	if json.Unmarshal(bytes.TrimPrefix(packageJSON, []byte("\ufeff")), &manifest) != nil || manifest.Scripts[name] == nil {
		return nil, false
	}
	for _, key := range []string{"pre" + name, name, "post" + name} {
		var line string
		if json.Unmarshal(manifest.Scripts[key], &line) == nil {
			lines = append(lines, line)
		}
	}
	return lines, true
}
