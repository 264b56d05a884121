// Package policy loads the owner's policy and a repository's, and merges them
// with the defaults into what a guard needs for one workspace.
package policy

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
	"github.com/dhfgate/dhf/tier"
)

// maxWorkspaces bounds what a long-lived guard remembers.
const maxWorkspaces = 4096

// A Source is the owner's policy, as Text or in a File, which must exist. With
// neither, only the defaults apply.
type Source struct {
	Text, File string
	// CacheDir is a folder for compiled policies, which no agent may write. It
	// may be empty.
	CacheDir string
}

// A Policy is all the settings for one workspace. It must not be changed.
type Policy struct {
	// Digest changes with any text that the policy is made from.
	Digest string
	// Files are the files that it is made from, the owner's first.
	Files    []string
	Rules    *tier.Rules
	Phases   phase.Config
	Scope    scope.Config
	Analyzer *effect.Analyzer
	// Verify holds the shell commands that verify the work.
	Verify []string
}

// A Set holds the owner's policy as it was when loaded, and follows the files
// of repositories as they change. It is safe for concurrent use.
type Set struct {
	owner file
	funcs map[string]effect.ToolFunc
	cache cache

	known sync.Map // of workspace to *resolved
	count atomic.Int64
}

type digest = [sha256.Size]byte

// A file is a loaded policy. The zero value is no policy.
type file struct {
	path string
	sum  digest
	doc  *document
}

type workspace struct{ root, home string }

// resolved is the policy of a workspace, for as long as its stamps hold.
type resolved struct {
	stamps     []stamp
	repository file
	policy     *Policy
}

// Load checks the owner's policy. Faults in its content are a [yamlfile.Faults].
func Load(src Source, funcs map[string]effect.ToolFunc) (*Set, error) {
	s := &Set{funcs: funcs, cache: cache(src.CacheDir)}
	var err error
	switch {
	case src.Text != "" && src.File != "":
		err = errors.New("give the policy as text or as a file, not both")
	case src.Text != "":
		s.owner, err = s.compile("", []byte(src.Text), owner, file{})
	case src.File != "":
		s.owner, err = s.read(src.File, owner, file{})
	}
	if err == nil {
		_, err = effect.New(effect.Config{Funcs: funcs})
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Default returns the policy that applies where nobody has written one.
func Default() (*Policy, error) { return new(Set).merge(workspace{}, file{}) }

// For returns the policy of the workspace at root, for the user of home. Both
// are resolved. While nothing changes, it takes no lock and, for a workspace
// without a .dhf folder, one system call.
func (s *Set) For(root, home string) (*Policy, error) {
	var last resolved
	if entry, ok := s.known.Load(workspace{root, home}); ok {
		last = *entry.(*resolved)
		if !slices.ContainsFunc(last.stamps, func(s stamp) bool { return !s.holds() }) {
			return last.policy, nil
		}
	}
	next, err := s.resolve(workspace{root, home}, last)
	if err != nil {
		return nil, err
	}
	if last.policy == nil && s.count.Add(1)%maxWorkspaces == 0 {
		s.known.Clear()
	}
	s.known.Store(workspace{root, home}, next)
	return next.policy, nil
}

func (s *Set) resolve(ws workspace, last resolved) (*resolved, error) {
	dir := stampOf(filepath.Join(ws.root, ".dhf"))
	next := &resolved{stamps: []stamp{dir}, policy: last.policy}
	if dir.info != nil || !dir.settled {
		path, err := Find(dir.path)
		if path != "" && err == nil {
			next.stamps = append(next.stamps, stampOf(path))
			next.repository, err = s.read(path, repository, last.repository)
		}
		if err != nil {
			return nil, err
		}
	}
	var err error
	if next.policy == nil || next.repository != last.repository {
		next.policy, err = s.merge(ws, next.repository)
	}
	return next, err
}

func (s *Set) read(path string, by author, last file) (file, error) {
	data, err := disk.Read(path, yamlfile.MaxSize)
	if err != nil {
		return file{}, err
	}
	return s.compile(path, data, by, last)
}

// compile returns the policy in data, which is last if nothing has changed.
func (s *Set) compile(path string, data []byte, by author, last file) (file, error) {
	sum := sha256.Sum256(data)
	if last.path == path && last.sum == sum {
		return last, nil
	}
	doc, err := s.cache.load(cmp.Or(path, "policy"), data, sum, by)
	return file{path, sum, doc}, err
}
