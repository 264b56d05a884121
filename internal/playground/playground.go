// Package playground makes a throw-away home with a git repository in it, for
// trying a policy away from anybody's real files.
package playground

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/realpath"
)

// A Layout says what to make. Paths have slashes, and are relative to the root
// or start with ~/.
type Layout struct {
	Root, Branch string
	// Committed is in the one commit, and Files is written after it.
	Committed, Files map[string]string
}

// A Playground is a home and the workspace in it, both resolved.
type Playground struct{ Home, Root string }

// Make returns a new playground, for the caller to remove.
func Make(ctx context.Context, layout Layout) (*Playground, error) {
	if layout.Root != "~" && !strings.HasPrefix(layout.Root, "~/") {
		return nil, fmt.Errorf("the root %q must start with ~/", layout.Root)
	}
	home, err := os.MkdirTemp("", "dhf-home-")
	if err != nil {
		return nil, err
	}
	p := &Playground{Home: realpath.Of(home)}
	if err := p.fill(ctx, layout); err != nil {
		p.Remove()
		return nil, err
	}
	return p, nil
}

// Remove deletes the playground. What it cannot delete is in a temporary folder.
func (p *Playground) Remove() { _ = os.RemoveAll(p.Home) }

func (p *Playground) fill(ctx context.Context, layout Layout) (err error) {
	if p.Root, err = p.locate(layout.Root + "/"); err != nil {
		return err
	}
	if err := os.MkdirAll(p.Root, disk.DirMode); err != nil {
		return err
	}
	if err := p.write(layout.Committed); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", "--template=", "--initial-branch=" + layout.Branch},
		{"add", "--force", "."},
		{"commit", "--allow-empty", "--message=Start"},
		{"remote", "add", "--master=main", "origin", "https://example.com/project.git"},
		{"config", "branch." + layout.Branch + ".remote", "origin"},
		{"config", "branch." + layout.Branch + ".merge", "refs/heads/" + layout.Branch},
	} {
		if _, err := Git(ctx, p.Root, args...); err != nil {
			return fmt.Errorf("make a throw-away repository: %w", err)
		}
	}
	if err := p.write(layout.Files); err != nil {
		return err
	}
	return p.age()
}

// locate returns where a layout's path is. An agent may write a layout, so none
// leaves the home, or reaches the settings by which git would run a program.
func (p *Playground) locate(name string) (string, error) {
	from, tail := realpath.Start(p.Home, p.Root, name)
	path := filepath.Join(from, tail)
	rest, inside := realpath.Below(p.Home, path)
	isGit := func(part string) bool { return strings.EqualFold(strings.TrimRight(part, ". "), ".git") }
	switch {
	case !inside || filepath.IsAbs(name) || rest != "" && !filepath.IsLocal(rest):
		return "", fmt.Errorf("%q is not in the throw-away home; write it relative to the root, or with ~/", name)
	case slices.ContainsFunc(strings.Split(rest, string(filepath.Separator)), isGit):
		return "", fmt.Errorf("%q is in git's own folder, which a case cannot write", name)
	}
	return path, nil
}

func (p *Playground) write(files map[string]string) error {
	for name, content := range files {
		path, err := p.locate(name)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(path), disk.DirMode); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
			return err
		}
	}
	return nil
}

// age makes every file older than the session, which may delete what it made
// itself. It must follow the commit, or git could miss an edit of the same size.
func (p *Playground) age() error {
	old := time.Now().Add(-time.Hour)
	return filepath.WalkDir(p.Home, func(path string, entry os.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git":
			return filepath.SkipDir
		}
		return os.Chtimes(path, old, old)
	})
}

// Git runs git in dir, away from anybody's settings, and returns what it prints.
func Git(ctx context.Context, dir string, args ...string) (string, error) {
	settings := []string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	output, err := cmd.CombinedOutput()
	if output = bytes.TrimSpace(output); err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, output)
	}
	return string(output), nil
}
