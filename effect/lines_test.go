package effect_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/testhome"
	"github.com/dhfgate/dhf/scope"
)

// TestLines judges each line of testdata/*.txt, in the form that docs/commands.md gives.
func TestLines(t *testing.T) {
	w := newWorkspace(t)
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			for i, line := range strings.Split(string(data), "\n") {
				if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
					continue
				}
				at := strings.LastIndex(line, " => ")
				require.Positive(t, at, "%s:%d has no =>", file, i+1)
				want := slices.Sorted(strings.FieldsSeq(line[at+len(" => "):]))
				if got := w.summary(line[:at]); !slices.Equal(got, want) {
					assert.Fail(t, fmt.Sprintf("%s:%d: %s, but got %s", file, i+1, line, strings.Join(got, " ")))
				}
			}
		})
	}
}

// A workspace is a home with a project, and an analyzer for calls in it.
type workspace struct {
	*testhome.Home
	tb       testing.TB
	analyzer *effect.Analyzer
	settings effect.Workspace
}

func newWorkspace(tb testing.TB) *workspace {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/workspace.txtar")
	require.NoError(tb, err)
	committed, later := map[string]string{}, map[string]string{}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "later "); ok || name[0] == '~' {
			later[name] = string(file.Data)
		} else {
			committed[name] = string(file.Data)
		}
	}
	analyzer, err := effect.New(effect.Config{})
	require.NoError(tb, err)
	w := &workspace{Home: testhome.New(tb, committed), tb: tb, analyzer: analyzer}
	w.Write(later)
	return w
}

// call reads a shell command, or a tool's name and input.
func (w *workspace) call(line string) *gate.Call {
	call := &gate.Call{Session: w.Session("")}
	if tool, input, _ := strings.Cut(line, " "); strings.HasPrefix(input, "{") && json.Valid([]byte(input)) {
		call.Tool, call.Input = tool, json.RawMessage(input)
	} else {
		call.Command = strings.ReplaceAll(line, "⏎", "\n")
	}
	return call
}

func (w *workspace) analyze(line string) (effect.Analysis, error) {
	call, settings := w.call(line), w.settings
	settings.Zones = scope.New(scope.Config{}, &call.Session)
	return w.analyzer.Analyze(w.tb.Context(), call, settings)
}

// short returns a path relative to the project, or else to the home.
func (w *workspace) short(path string) string {
	if rel, ok := realpath.Below(w.Root, path); ok {
		return filepath.ToSlash(cmp.Or(rel, "."))
	}
	return filepath.ToSlash(strings.Replace(path, w.Dir, "~", 1))
}

// summary returns the sorted set of a call's effects other than reads.
func (w *workspace) summary(line string) []string {
	analysis, err := w.analyze(line)
	if err != nil {
		return []string{"error"}
	}
	var all []string
	for _, e := range analysis.Effects {
		switch name := string(e.Category); {
		case e.Category == gate.Read:
		case e.Path != "":
			all = append(all, name+":"+w.short(e.Path))
		case e.Zone != "" && e.Zone != gate.Governed:
			all = append(all, name+"@"+string(e.Zone))
		default:
			all = append(all, name)
		}
	}
	if all == nil {
		return []string{"read"}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
