package policy_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/policy"
)

func assertAlike(t *testing.T, want, got *policy.Policy) {
	t.Helper()
	wantRules, err := want.Rules.MarshalBinary()
	require.NoError(t, err)
	gotRules, err := got.Rules.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, string(wantRules), string(gotRules))

	a, b := *want, *got
	a.Rules, b.Rules = nil, nil
	assert.Equal(t, a, b)
}

func TestCache(t *testing.T) {
	home, cacheDir := tempDir(t), filepath.Join(t.TempDir(), "cache")
	root := filepath.Join(home, "work", "app")
	text := layered + "commands: {shipit: {effect: release, flags: {-n: {dry: true}}}}\ntools: {docs: network}\n"
	src := policy.Source{File: write(t, home, "policy.yaml", text), CacheDir: cacheDir}
	want := load(t, policy.Source{File: src.File}, root, home)
	assertAlike(t, want, load(t, src, root, home))

	entries, err := filepath.Glob(filepath.Join(cacheDir, "*"))
	require.NoError(t, err)
	require.Len(t, entries, 1)
	written, err := os.Stat(entries[0])
	require.NoError(t, err)
	good, err := os.ReadFile(entries[0])
	require.NoError(t, err)

	t.Run("is used", func(t *testing.T) {
		assertAlike(t, want, load(t, src, root, home))
		now, err := os.Stat(entries[0])
		require.NoError(t, err)
		assert.True(t, os.SameFile(written, now), "a miss would have replaced the entry")
	})
	t.Run("mends damage", func(t *testing.T) {
		for _, damaged := range []string{"", "x", string(good[:len(good)/2]), strings.Replace(string(good), "make test", "make tost", 1)} {
			require.NoError(t, os.WriteFile(entries[0], []byte(damaged), 0o600))
			assertAlike(t, want, load(t, src, root, home))
			mended, err := os.ReadFile(entries[0])
			require.NoError(t, err)
			assert.Equal(t, good, mended)
		}
	})
	t.Run("need not be writable", func(t *testing.T) {
		assertAlike(t, want, load(t, policy.Source{File: src.File, CacheDir: filepath.Join(src.File, "cache")}, root, home))
	})
	t.Run("follows an edit, in the same entry", func(t *testing.T) {
		write(t, home, "policy.yaml", strings.Replace(text, "id: app", "id: new", 1))
		assert.Equal(t, "new", rate(t, load(t, src, root, home), gate.Secret).Rule)
		after, err := filepath.Glob(filepath.Join(cacheDir, "*"))
		require.NoError(t, err)
		assert.Equal(t, entries, after)
	})
}

// manyRules returns a policy with rules of the kinds that owners write.
func manyRules(count int) string {
	conditions := []string{
		`effect.program == "tool%d" && "--force" in effect.args`,
		`effect.category == "push" && effect.branch.glob("team%d/**")`,
		`effect.path.under("~/private/%d")`,
		`effect.words.matches(r"\bdrop%d\s+table")`,
		`effect.args.exists(a, a.startsWith("--env=prod%d"))`,
	}
	text := "rules:\n"
	for i := range count {
		text += fmt.Sprintf("  - id: rule-%d\n    when: %s\n    tier: high\n    reason: The team does not allow this.\n", i, fmt.Sprintf(conditions[i%len(conditions)], i))
	}
	return text
}

func BenchmarkRules(b *testing.B) {
	home := tempDir(b)
	req := &gate.Request{
		Call:    gate.Call{Session: gate.Session{Root: home, Home: home}},
		Effects: []gate.Effect{{Category: gate.Read, Program: "cat", Args: []string{"-n", "go.mod"}, Words: "cat -n go.mod", Path: filepath.Join(home, "go.mod")}},
	}
	for _, count := range []int{0, 200} {
		src := policy.Source{File: write(b, home, "policy.yaml", manyRules(count)), CacheDir: b.TempDir()}
		warm := load(b, src, home, home)
		b.Run(fmt.Sprint(count, "/rate"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, warm.Rules.Rate(b.Context(), req))
			}
		})
		b.Run(fmt.Sprint(count, "/load-and-rate"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, load(b, src, home, home).Rules.Rate(b.Context(), req))
			}
		})
	}
}

func TestAPolicyWithACredentialIsNotCached(t *testing.T) {
	for check, entries := range map[string]int{"API_TOKEN=abc123 make test": 0, "API_TOKEN=$TOKEN make test": 1} {
		dir := t.TempDir()
		_, err := policy.Load(policy.Source{Text: "verify: " + check, CacheDir: dir}, nil)
		require.NoError(t, err)
		cached, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Len(t, cached, entries, check)
	}
}
