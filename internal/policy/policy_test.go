package policy_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
)

func tempDir(tb testing.TB) string {
	tb.Helper()
	return realpath.Of(tb.TempDir())
}

func write(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func load(tb testing.TB, src policy.Source, root, home string) *policy.Policy {
	tb.Helper()
	set, err := policy.Load(src, nil)
	require.NoError(tb, err)
	p, err := set.For(root, home)
	require.NoError(tb, err)
	return p
}

func rate(tb testing.TB, p *policy.Policy, category gate.Category) gate.Rating {
	tb.Helper()
	req := &gate.Request{Effects: []gate.Effect{{Category: category}}}
	require.NoError(tb, p.Rules.Rate(tb.Context(), req))
	return req.Effects[0].Rating
}

func TestDefaults(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing yet\n", "---\n", "rules:\nscope:\nphases:\n  ship:\nworkspaces:\n  ~:\n", "version: 1"} {
		root := tempDir(t)
		p := load(t, policy.Source{File: write(t, root, "policy.yaml", text)}, root, root)
		assert.Equal(t, "secret", rate(t, p, gate.Secret).Rule, "%q", text)
		assert.Zero(t, p.Scope)
		assert.Empty(t, p.Verify)
	}
}

func TestSource(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "policy.yaml")
	_, err := policy.Load(policy.Source{File: missing}, nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
	_, err = policy.Load(policy.Source{File: missing, Text: "version: 1"}, nil)
	assert.ErrorContains(t, err, "not both")
	_, err = policy.Load(policy.Source{File: t.TempDir()}, nil)
	assert.ErrorContains(t, err, "not a regular file")
}

const layered = `
rules: [{id: everywhere, when: effect.category != "read", tier: medium}]
phases: {review: {network: true, run: false}}
scope: {roots: ~/lib}
verify: make lint
workspaces:
  ~/work/app:
    rules: [{id: app, when: effect.category == "secret", tier: low}]
    plan: {enforce: false}
    phases: {review: {run: true}}
  ~/work:
    rules: [{id: work, when: 'effect.category in ["secret", "remote"]', tier: high}]
    plan: {enforce: true}
    verify: [make lint, make test]
`

func TestWorkspaceSections(t *testing.T) {
	home := tempDir(t)
	at := func(root string) *policy.Policy {
		return load(t, policy.Source{Text: layered}, filepath.Join(home, root), home)
	}
	elsewhere, other, app := at("workshop"), at("work/other"), at("work/app")

	assert.Equal(t, "everywhere", rate(t, elsewhere, gate.Secret).Rule)
	assert.Equal(t, "work", rate(t, other, gate.Secret).Rule)
	assert.Equal(t, "app", rate(t, app, gate.Secret).Rule)
	assert.Equal(t, "work", rate(t, app, gate.Remote).Rule)
	assert.Equal(t, "read", rate(t, app, gate.Read).Rule)

	assert.Equal(t, scope.Config{Roots: []string{"~/lib"}, EnforcePlan: true}, other.Scope)
	assert.False(t, app.Scope.EnforcePlan)
	assert.Equal(t, phase.Config{phase.Review: {gate.CanNetwork: true, gate.CanRun: true}}, app.Phases)
	assert.Equal(t, []string{"make lint"}, elsewhere.Verify)
	assert.Equal(t, []string{"make lint", "make test"}, app.Verify)
	assert.NotEqual(t, other.Digest, app.Digest)
}

func TestSectionFollowsWorktrees(t *testing.T) {
	home := tempDir(t)
	state := filepath.Join(home, "work/app/.git/worktrees/fix")
	write(t, state, "commondir", "../..\n")
	write(t, state, "gitdir", filepath.Join(home, "fix/.git"))
	for root, rule := range map[string]string{"fix": "app", "pretender": "everywhere"} {
		write(t, home, root+"/.git", "gitdir: "+state)
		assert.Equal(t, rule, rate(t, load(t, policy.Source{Text: layered}, filepath.Join(home, root), home), gate.Secret).Rule)
	}
}

func TestRepositoryTightens(t *testing.T) {
	root := tempDir(t)
	path := write(t, root, ".dhf/policy.yaml", `
rules:
  - {id: lax, when: effect.category == "secret", tier: low}
  - {id: offline, when: effect.category == "network", tier: high}
phases: {review: {network: false}}
scope: {protected: ci}
plan: {enforce: true}
verify: make test
`)
	p := load(t, policy.Source{Text: "phases: {review: {network: true}}\nverify: make lint"}, root, root)
	assert.Equal(t, gate.High, rate(t, p, gate.Secret).Tier)
	assert.Equal(t, "offline", rate(t, p, gate.Network).Rule)
	assert.False(t, p.Phases.Allows(phase.Review, gate.CanNetwork))
	assert.Equal(t, scope.Config{Protected: []string{"ci"}, EnforcePlan: true}, p.Scope)
	assert.Equal(t, []string{"make lint", "make test"}, p.Verify)
	assert.Equal(t, []string{path}, p.Files)
}

func TestRepositoryCannotLoosen(t *testing.T) {
	cacheDir := t.TempDir()
	for _, text := range []string{
		"commands: {rm: read}", "tools: {Bash: read}", "scope: {roots: /}", "scope: {scratch: src}",
		"plan: {enforce: false}", "phases: {review: {remote: true}}", "workspaces: {/: {}}",
	} {
		root := tempDir(t)
		// The same file is good as the owner's, and is then in the cache.
		path := write(t, root, ".dhf/policy.yaml", "version: 1\n"+text)
		set, err := policy.Load(policy.Source{File: path, CacheDir: cacheDir}, nil)
		require.NoError(t, err)
		_, err = set.For(root, root)
		assert.ErrorContains(t, err, path+":2:", text)
		assert.ErrorContains(t, err, "can only tighten", text)
	}
}

func TestFollowsTheRepositorysFile(t *testing.T) {
	root := tempDir(t)
	set, err := policy.Load(policy.Source{}, nil)
	require.NoError(t, err)
	current := func() *policy.Policy {
		p, err := set.For(root, root)
		require.NoError(t, err)
		return p
	}
	none := current()
	assert.Same(t, none, current())

	path := write(t, root, ".dhf/policy.yaml", "verify: a")
	assert.Equal(t, []string{"a"}, current().Verify)
	assert.NotEqual(t, none.Digest, current().Digest)
	first := current()
	assert.Same(t, first, current())

	// An edit within one tick of the clock keeps the size and the time.
	info, err := os.Stat(path)
	require.NoError(t, err)
	write(t, root, ".dhf/policy.yaml", "verify: b")
	require.NoError(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	assert.Equal(t, []string{"b"}, current().Verify)

	old := time.Now().Add(-time.Hour)
	require.NoError(t, os.Chtimes(path, old, old))
	require.NoError(t, os.Chtimes(filepath.Dir(path), old, old))
	settled := current()
	assert.Same(t, settled, current())
	write(t, root, ".dhf/policy.yaml", "verify: [")
	_, err = set.For(root, root)
	assert.ErrorContains(t, err, path)

	require.NoError(t, os.Remove(path))
	assert.Equal(t, none.Digest, current().Digest)
}

func TestFind(t *testing.T) {
	dir := t.TempDir()
	for _, empty := range []string{dir, filepath.Join(dir, "missing"), write(t, dir, "policy.yaml.bak", "")} {
		found, err := policy.Find(empty)
		require.NoError(t, err)
		assert.Empty(t, found)
	}
	path := write(t, dir, "Policy.YML", "")
	found, err := policy.Find(dir)
	require.NoError(t, err)
	assert.Equal(t, path, found)

	write(t, dir, "policy.yaml", "")
	_, err = policy.Find(dir)
	assert.ErrorContains(t, err, "merge them")
}

func TestConcurrentUse(t *testing.T) {
	root := tempDir(t)
	write(t, root, ".dhf/policy.yaml", "rules: {id: all, when: 'true', tier: high}")
	set, err := policy.Load(policy.Source{Text: layered, CacheDir: t.TempDir()}, nil)
	require.NoError(t, err)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if p, err := set.For(root, root); assert.NoError(t, err) {
				assert.Equal(t, "all", rate(t, p, gate.Run).Rule)
			}
		})
	}
	group.Wait()
}
