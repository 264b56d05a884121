package hook

import (
	"os/exec"
	"path/filepath"
)

type codex struct{}

func (codex) Name() string { return "codex" }

func (codex) Decode(data []byte) (Event, error) {
	var p payload
	event, err := p.decode(data, "PreToolUse", "Stop")
	switch p.Tool {
	case "Bash":
		event.callID = p.Call
	case "apply_patch":
		event.within = p.ParentCall
	}
	return event, err
}

func (codex) Encode(kind Kind, reply Reply) any { return encodeReply(kind, reply) }

// cli returns the path of the dhf on PATH, unless every PATH leads to it. Codex
// runs commands in a login shell, whose profile may replace the PATH that hooks have.
func (codex) cli() string {
	path, err := exec.LookPath("dhf")
	if dir := filepath.Dir(path); err != nil || dir == "/usr/local/bin" || dir == "/usr/bin" {
		return ""
	}
	return path
}
