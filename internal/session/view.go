package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/git"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
)

// A View is one session as it stands at one event.
type View struct {
	// Session has every field filled in, and paths free of symbolic links.
	gate.Session
	// Key is what the session's state is stored under.
	Key     string
	Started time.Time
	// Setting is the phase in force, and Source says who chose it.
	Setting phase.Setting
	Source  gate.Source
	Task    Task
	// Workspace is what the owner has set for the root.
	Workspace Workspace
}

// Plan returns the globs that the agent and the owner have frozen.
func (v *View) Plan() []string {
	if len(v.Task.Plan) == 0 && v.Workspace.OnlyWidens {
		return nil
	}
	return slices.Concat(v.Task.Plan, v.Workspace.Plan)
}

// Peek returns the view of a session and changes nothing. On an error, the
// view holds what was known by then.
func (s *Store) Peek(given gate.Session) (*View, error) {
	return s.view(given, func(_ *View, p pin, _ bool) (pin, error) { return p, nil })
}

// Enter is like Peek for a real event: the first one fixes the session's root.
func (s *Store) Enter(ctx context.Context, given gate.Session) (*View, error) {
	return s.view(given, func(v *View, p pin, stored bool) (pin, error) {
		switch now := time.Now(); {
		case v.ID == "":
			// Runs would share their approvals and declarations, and the root would follow a cd.
			return p, errors.New("Session.ID is empty; give each run of an agent its own")
		case !stored:
			s.sweep(ctx, now)
			return s.pins.Create(v.Key, p)
		case now.Sub(p.Seen) > upkeep:
			return p, s.keepAlive(ctx, v, now)
		}
		return p, nil
	})
}

func (s *Store) view(given gate.Session, settle func(v *View, p pin, stored bool) (pin, error)) (*View, error) {
	v := &View{Session: given, Key: given.ID}
	p, stored, err := s.pins.Get(v.Key)
	if err := errors.Join(err, s.locate(&v.Session, p.Root)); err != nil {
		return v, err
	}
	if !stored {
		p = newPin(&v.Session)
	}
	if v.Key == "" {
		v.Key = p.Root // A preview, or a person's look at the workspace.
	}
	if p, err = settle(v, p, stored); err != nil {
		return v, err
	}
	v.Started = p.Started
	switch {
	case v.Root == "":
		v.Root = p.remaining()
	case v.Root != p.Root:
		p = newPin(&v.Session)
	}
	return v, s.govern(v, p)
}

// remaining returns the pinned root or, once a person has removed that worktree,
// the main one, which the session could change all along.
func (p pin) remaining() string {
	if p.Main != "" {
		if _, err := os.Lstat(p.Root); errors.Is(err, fs.ErrNotExist) {
			return p.Main
		}
	}
	return p.Root
}

// locate fills in the session's environment and resolves its paths.
func (s *Store) locate(session *gate.Session, pinned string) (err error) {
	if session.Env == nil {
		session.Env = os.Environ()
	}
	if session.Home == "" {
		session.Home = session.Getenv("HOME")
	}
	if session.Home, err = s.home(session.Home); err != nil {
		return err
	}
	if session.Root != "" {
		if session.Root, err = resolve(session.Root, pinned); err != nil {
			return err
		}
	}
	session.Dir, err = resolve(cmp.Or(session.Dir, session.Root), pinned)
	return err
}

func (s *Store) home(given string) (home string, err error) {
	if given == "" {
		if given, err = os.UserHomeDir(); err != nil {
			return "", err
		}
	}
	cached, _ := s.homes.Load(given)
	if home, ok := cached.(string); ok {
		return home, nil
	}
	if home, err = resolve(given, ""); err == nil {
		s.homes.Store(given, home)
	}
	return home, err
}

// resolve returns where path leads. It need not look at the way to the folder
// known, which is resolved, and where most paths start.
func resolve(path, known string) (string, error) {
	if rest, ok := realpath.Below(known, path); ok && !filepath.IsAbs(rest) {
		return realpath.Resolver(realpath.Readlink).Join(known, rest), nil
	}
	if filepath.IsAbs(path) {
		return realpath.Of(path), nil
	}
	dir, err := os.Getwd()
	return realpath.Of(dir + string(filepath.Separator) + path), err
}

func newPin(session *gate.Session) pin {
	now := time.Now()
	p := pin{Root: cmp.Or(session.Root, session.Dir), Started: now, Seen: now}
	if repo, ok := git.Find(p.Root); ok {
		p.Root = cmp.Or(session.Root, repo.Root)
		if repo.Common != repo.Dir {
			p.Main = filepath.Dir(repo.Common)
		}
	}
	return p
}

// govern finds the lane and the phase. A linked worktree follows the main one,
// unless it has a phase of its own.
func (s *Store) govern(v *View, p pin) error {
	all, _, err := s.settings.Get(settingsKey)
	if err != nil {
		return err
	}
	if v.Task, _, err = s.tasks.Get(v.Key); err != nil {
		return err
	}
	now := time.Now()
	v.Workspace = all[v.Root]
	owner := firstActive(now, all[p.Root].Phase, all[p.Main].Phase)
	declared := firstActive(now, v.Task.Declared[v.Subagent], v.Task.Declared[""])
	v.Setting, v.Source = phase.Resolve(now, v.Phase, owner, declared)
	v.Phase = v.Setting.Phase

	given, err := lane.Parse(string(cmp.Or(v.Lane, lane.LocalDev)))
	if err != nil {
		return fmt.Errorf("the lane from the harness or DHF_LANE: %w", err)
	}
	v.Lane = all.strictest(given, p.Root, p.Main)
	return nil
}

func firstActive(now time.Time, first, second phase.Setting) phase.Setting {
	if first.Active(now) {
		return first
	}
	return second
}

// strictest returns the strictest of l and the lanes of all workspaces that
// hold one of dirs. A repository made inside a workspace is no way out of its lane.
func (all settings) strictest(l gate.Lane, dirs ...string) gate.Lane {
	for root, workspace := range all {
		holds := slices.ContainsFunc(dirs, func(dir string) bool {
			_, ok := realpath.Below(root, dir)
			return ok && dir != ""
		})
		if holds && slices.Index(lane.All(), workspace.Lane) > slices.Index(lane.All(), l) {
			l = workspace.Lane
		}
	}
	return l
}
