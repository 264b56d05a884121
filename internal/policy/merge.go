package policy

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/tier"
)

// merge lays the owner's sections, the most specific last, and then the
// repository's over the defaults.
func (s *Set) merge(ws workspace, repo file) (*Policy, error) {
	p := &Policy{Rules: tier.Default(), Phases: phase.Config{}}
	described := effect.Config{Commands: map[string]effect.Command{}, Tools: map[string]effect.Tool{}, Funcs: s.funcs}
	sum := sha256.New()
	_, _ = io.WriteString(sum, tier.DefaultPolicy()) // Writing to a hash cannot fail.
	for _, f := range []file{s.owner, repo} {
		sum.Write(f.sum[:])
		if f.path != "" {
			p.Files = append(p.Files, f.path)
		}
	}
	if doc := s.owner.doc; doc != nil {
		sections := []*section{&doc.Top}
		for _, folder := range ws.within(doc.folders()) {
			sections = append(sections, doc.Workspaces[folder])
			sum.Write([]byte(folder + "\x00"))
		}
		for _, section := range sections {
			p.add(section)
			p.Rules = section.compiled.Then(p.Rules)
			describe(described.Commands, section.Commands)
			describe(described.Tools, section.Tools)
		}
	}
	if repo.doc != nil {
		p.add(&repo.doc.Top)
		p.Rules = p.Rules.TightenedBy(repo.doc.Top.compiled)
	}
	p.Digest = "sha256:" + hex.EncodeToString(sum.Sum(nil))
	var err error
	if p.Analyzer, err = effect.New(described); err != nil {
		return nil, err
	}
	return p, nil
}

// add takes the settings that are laid over others in the same way whoever wrote them.
func (p *Policy) add(s *section) {
	for name, cells := range s.Phases {
		if p.Phases[name] == nil {
			p.Phases[name] = map[gate.Capability]bool{}
		}
		maps.Copy(p.Phases[name], cells)
	}
	p.Scope.Roots = append(p.Scope.Roots, s.Scope.Roots...)
	p.Scope.Protected = append(p.Scope.Protected, s.Scope.Protected...)
	p.Scope.Scratch = append(p.Scope.Scratch, s.Scope.Scratch...)
	if s.Plan.Enforce != nil {
		p.Scope.EnforcePlan = *s.Plan.Enforce
	}
	for _, check := range s.Verify {
		if check = strings.TrimSpace(check); !slices.Contains(p.Verify, check) {
			p.Verify = append(p.Verify, check)
		}
	}
}

// describe lays entries over all, name by name, since a key may list several.
func describe[T any](all, entries map[string]T) {
	for names, entry := range entries {
		for name := range strings.FieldsSeq(names) {
			all[name] = entry
		}
	}
}

// within returns those of the folders that hold the workspace, the outermost
// first. A git worktree is also wherever its main worktree is.
func (ws workspace) within(folders []string) []string {
	if len(folders) == 0 {
		return nil
	}
	roots := []string{ws.root}
	if repo, ok := git.At(ws.root); ok && repo.Dir != repo.Common {
		// Any folder can claim to be a worktree, so the repository must list it.
		if listed := repo.Worktrees(); slices.Contains(listed, ws.root) {
			roots = append(roots, filepath.Dir(repo.Common))
		}
	}
	depth, links := map[string]int{}, realpath.Remembering(len(folders))
	for _, folder := range folders {
		dir := links.Join(realpath.Start(ws.home, "", folder))
		if slices.ContainsFunc(roots, func(root string) bool { return holds(dir, root) }) {
			depth[folder] = len(dir)
		}
	}
	return slices.SortedFunc(maps.Keys(depth), func(a, b string) int { return cmp.Or(depth[a]-depth[b], strings.Compare(a, b)) })
}

// holds reports whether root is dir or lies in it, in any letter case that the
// file system takes for the same.
func holds(dir, root string) bool {
	if _, below := realpath.Below(dir, root); below {
		return true
	}
	if _, below := realpath.Below(strings.ToLower(dir), strings.ToLower(root)); !below || len(dir) > len(root) {
		return false
	}
	written, err := os.Stat(dir)
	actual, otherErr := os.Stat(root[:len(dir)])
	return err == nil && otherErr == nil && os.SameFile(written, actual)
}
