//go:build unix

package effect_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
)

// TestAgainstBash has real bash run generated commands in a temporary folder.
// Every file that changes must have been predicted by its path.
//
// No generated path is absolute or holds "..", and every variable is set, so the
// commands cannot leave the folder. Nothing that they do depends on the folder's
// name, or on the order in which the disk lists files.
func TestAgainstBash(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("bash is not installed")
	}
	analyzer, err := effect.New(effect.Config{})
	require.NoError(t, err)
	base := realpath.Of(t.TempDir())
	scripts := 300
	if testing.Short() {
		scripts = 30
	}
	changes := 0
	for seed := range scripts {
		script := rapid.Custom(func(t *rapid.T) string { return generator{t}.list(2) }).Example(seed)
		dir := filepath.Join(base, fmt.Sprint(seed))
		for _, file := range []string{"a.txt", "b.txt", "two words", "d/a.txt", "d/e/c.txt"} {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755))
			require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte("x\n"), 0o644))
		}
		env := []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "V=b.txt", "W=d/new"}
		call := &gate.Call{Session: gate.Session{Dir: dir, Root: dir, Home: dir, Env: env}, Command: script}
		analysis, err := analyzer.Analyze(t.Context(), call, effect.Workspace{Zones: allScratch{}})
		require.NoError(t, err, script)

		before := snapshot(t, dir)
		cmd := exec.CommandContext(t.Context(), bash, "-c", script)
		cmd.Dir, cmd.Env = dir, env
		_ = cmd.Run() // Many of the commands fail, which is part of the test.
		after := snapshot(t, dir)

		for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
			if before[path] != after[path] {
				changes++
				require.True(t, predicts(analysis.Effects, path, after[path] == "folder"), "%s changed after\n%s", path, script)
			}
		}
	}
	require.Greater(t, changes, scripts, "the commands should do something")
}

// predicts reports whether an effect changes path or a folder above it, or makes a new folder on its way.
func predicts(effects []gate.Effect, path string, isNewFolder bool) bool {
	return slices.ContainsFunc(effects, func(e gate.Effect) bool {
		_, covers := realpath.Below(e.Path, path)
		_, isParent := realpath.Below(path, e.Path)
		return e.Changes() && (covers || isParent && isNewFolder)
	})
}

func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if files[path] = "folder"; err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			files[path] = "file " + string(data)
		}
		return err
	}))
	return files
}

// allScratch keeps the analysis from stopping at the first loss.
type allScratch struct{}

func (allScratch) Zone(context.Context, string, gate.Access) gate.Zone { return gate.Scratch }
func (allScratch) Guarded(string) []string                             { return nil }
func (allScratch) Worktree(context.Context, string) gate.Zone          { return gate.Scratch }

// A generator draws shell text from a small grammar.
type generator struct{ t *rapid.T }

// draw picks one of the forms, and fills each of its slots.
func (g generator) draw(depth int, forms ...string) string {
	parts := strings.Split(rapid.SampledFrom(forms).Draw(g.t, "form"), "§")
	for i := 1; i < len(parts); i += 2 {
		switch parts[i] {
		case "path":
			parts[i] = g.draw(0, "a.txt", "new", "d/a.txt", "d/new", `"two words"`, `two\ words`, `'q'"r"s`, `$'t\x61b'`, "$V", `"${W}"`,
				`"${V%.txt}.bak"`, `"${W##*/}"`, `${U:-u.txt}`, `"${V/.txt/.md}"`, "~/home", `"$PWD/here"`, `"$(echo sub)"`, `"$(basename "$W")"`)
		case "paths":
			parts[i] = g.draw(0, "§path§", "§path§ §path§", "*.txt", "d/*", "[ab].tx?", "f{1..3}", "{a,d/{a,z}}.txt", "*/e/*")
		case "command":
			parts[i] = g.command(depth - 1)
		default:
			parts[i] = g.list(depth - 1)
		}
	}
	return strings.Join(parts, "")
}

func (g generator) list(depth int) string {
	return g.draw(depth+1, "§command§; §command§", "§command§; §command§; §command§", "§command§ && §command§", "§command§ || §command§", "§command§\n§command§")
}

func (g generator) command(depth int) string {
	if depth > 0 && rapid.Bool().Draw(g.t, "compound") {
		return g.draw(depth, "( §list§ )", "{ §list§; } > §path§", "if [ -f §path§ ]; then §list§; else §list§; fi",
			"for V in §paths§; do §list§; done", "case $V in b*) §list§ ;; *) §list§ ;; esac", `{ f() { local V=local; touch "$1"; §list§; }; f §path§; }`,
			"{ echo \"$( §list§ )\"; }", "echo line | while read V; do §list§; done")
	}
	return g.draw(0, "touch §paths§", "echo y > §path§", "printf z >> §path§", "ls absent 2> §path§", "rm -f §paths§", "rm -rf §paths§", "mkdir -p §path§/deep",
		"cp §path§ §path§", "mv §path§ §path§", "cp §paths§ d", "cp -r d/e §path§", "mv d/e §path§", "echo t | tee §paths§", "sed -i -e s/x/y/ §path§",
		"sort -o §path§ a.txt", "V=§path§", "export W=§path§", "cd d", "cd absent", "true", "false", "echo one two | xargs touch",
		`sh -c 'touch "$1" "$V"' _ §path§`, "env V=env sh -c 'touch $V'", `eval 'touch "$V.e"'`, "echo 'touch s' > s.sh && sh s.sh", "trap 'touch trapped' EXIT")
}
