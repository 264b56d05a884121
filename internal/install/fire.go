package install

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/settings"
	"github.com/dhfgate/dhf/internal/text"
)

// The calls that a hook is tried with. Neither is run. Each has the same answer
// in every phase and lane.
const (
	mustBlock = "dhf uninstall"
	mustAllow = "dhf status"
)

// Fire runs each hook command for calls that the host's settings register, and
// checks its answers. The hooks get env, with throw-away state so that the
// owner's evidence holds only real calls. self is the path of this program.
func (h *Host) Fire(ctx context.Context, site Site, env []string, self string) (findings []Finding) {
	for _, path := range h.files(site) {
		file, err := h.open(path)
		if err != nil {
			continue // Audit reports it.
		}
		for _, r := range file.calls() {
			if _, owners := realpath.Below(h.dir(site), path); !owners && !h.safeToFire(site, r, self) {
				findings = append(findings, note("the hook in %s was not fired, since it may run code that came with the project", path))
			} else if err := h.try(ctx, env, r.line()); err != nil {
				findings = append(findings, fault(file.reinstall(site), "the hook in %s %v", path, err))
			} else {
				findings = append(findings, Finding{Status: OK, Text: "the hook in " + path + " blocks a forbidden call and lets a harmless one pass"})
			}
		}
	}
	return findings
}

// safeToFire reports whether a project's hook is just what install writes, for
// a binary that the project did not bring. Anyone may run dhf doctor, also in a
// repository that nobody has read yet.
func (h *Host) safeToFire(site Site, r registration, self string) bool {
	binary := strings.Trim(r.command.binary, `'"`) // Writing it out again shows whether that was all the quoting.
	if !filepath.IsAbs(binary) || r.line() != commandFor(binary).line(h, r.event) {
		return false
	}
	_, inProject := realpath.Below(site.Project, realpath.Of(binary))
	return sameFile(binary, self) || !inProject
}

func (h *Host) try(ctx context.Context, env []string, line string) error {
	state, err := os.MkdirTemp("", "dhf-doctor-")
	if err != nil {
		return fmt.Errorf("could not be tried: %w", err)
	}
	defer os.RemoveAll(state)
	ask := func(call string) (answer []byte, err error) {
		ctx, cancel := context.WithTimeout(ctx, hostTimeout*time.Second)
		defer cancel()
		dir, _ := json.Marshal(state) // A fault of the project is not the hook's.
		hook := exec.CommandContext(ctx, "/bin/sh", "-c", line)
		hook.Dir, hook.Env, hook.WaitDelay = state, slices.Concat(env, []string{"DHF_HOME=" + state}), time.Second
		hook.Stdin = strings.NewReader(fmt.Sprintf(h.probe, dir, `"`+call+`"`))
		answer, err = hook.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			cause, _, _ := strings.Cut(string(exit.Stderr), "\n")
			err = fmt.Errorf("%w: %s", err, excerpt([]byte(cause)))
		}
		return answer, err
	}
	switch answer, err := ask(mustBlock); {
	case err != nil:
		return fmt.Errorf("fails: %w", err)
	case !h.denies(answer):
		return fmt.Errorf("does not block `%s` in the form that %s obeys: it answers %q", mustBlock, h.program, excerpt(answer))
	}
	switch answer, err := ask(mustAllow); {
	case err != nil:
		return fmt.Errorf("fails: %w", err)
	case len(bytes.TrimSpace(answer)) > 0:
		return fmt.Errorf("objects even to `%s`: %s", mustAllow, excerpt(answer))
	}
	return nil
}

func (h *Host) denies(answer []byte) bool {
	var decision string
	doc, err := settings.ParseJSON(answer)
	return err == nil && doc.Decode(&decision, h.denial...) == nil && decision == "deny"
}

func excerpt(output []byte) string { return text.Cut(string(bytes.TrimSpace(output)), 400) }
