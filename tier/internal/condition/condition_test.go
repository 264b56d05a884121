package condition

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/flat"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/seeded"
)

// stored returns the condition as a later process would find it.
func stored(t require.TestingT, source string) *Condition {
	compiled, err := Compile(source)
	require.NoError(t, err, source)
	var w flat.Writer
	compiled.Write(&w)
	r := flat.NewReader(string(w.Data))
	c, err := Read(r)
	require.NoError(t, err)
	require.NoError(t, r.Close())
	return c
}

// plainCEL evaluates source with no screen, stored form or optimization.
func plainCEL(t require.TestingT, source string, facts *Facts) (Result, error) {
	checked, issues := environment().Compile(source)
	require.NoError(t, issues.Err())
	program, err := environment().Program(checked)
	require.NoError(t, err)
	value, _, err := program.Eval((*activation)(facts))
	switch {
	case types.IsUnknown(value):
		return Maybe, err
	case value == types.True:
		return Yes, err
	}
	return No, err
}

var words = []string{"", "git", "main", "ma", "--force", "fix/login", "é"}

func someCondition(t *rapid.T, depth int) string {
	text := func() string { return strconv.Quote(rapid.SampledFrom(words).Draw(t, "text")) }
	field := func() string {
		return rapid.SampledFrom([]string{"effect.words", "effect.branch", "effect.remote", "call.tool"}).Draw(t, "field")
	}
	inner := func() string { return "(" + someCondition(t, depth-1) + ")" }
	forms := []func() string{
		func() string { return field() + " == " + text() },
		func() string { return text() + " == " + field() },
		func() string { return field() + " != " + text() },
		func() string { return field() + " == " + field() },
		func() string { return field() + " in [" + text() + ", " + text() + "]" },
		func() string { return field() + " in [" + text() + ", call.tool]" },
		func() string { return text() + " in effect.args" },
		func() string { return field() + " in effect.args" },
		func() string { return text() + ".contains(" + field() + ")" },
		func() string {
			return field() + "." + rapid.SampledFrom([]string{"startsWith", "endsWith", "contains", "glob", "under"}).Draw(t, "method") + "(" + text() + ")"
		},
		func() string {
			return field() + ".matches(r'" + rapid.SampledFrom([]string{`^ma(in)?$`, `(?i)GIT`, `git|main`, `\bx?fix/`, `mai*n?`, `\x{fffd}`}).Draw(t, "regexp") + "')"
		},
		func() string { return `effect.category == "push"` },
		func() string { return `effect.category in ["read", "run"]` },
		func() string { return `effect.args[1] == ` + text() },
		func() string { return `size(effect.args) + 1 > 2 || uint(size(effect.words)) == 4u` },
		func() string { return `double(size(` + field() + `)) < 2.5 && bytes(call.tool) != b"\xff"` },
		func() string { return `effect.args.exists(a, a == ` + field() + `)` },
		func() string { return `effect.args.exists(a, a.endsWith(` + text() + `) || a.matches("^ma"))` },
		func() string { return `effect.args.exists(a, ["git"].exists(a, a == ` + text() + `))` },
		func() string { return `effect.args.exists(a, a.under(` + text() + `))` },
		func() string { return `effect.args.all(a, a == ` + text() + `)` },
		func() string { return `effect.args.filter(a, a != "").map(a, a + "x").exists_one(a, a == "gitx")` },
		func() string { return `{"git": true, "main": false}[call.tool]` },
		func() string { return `has({"a": call.tool}.a) && {"a": call.tool}.a == ` + text() },
		func() string { return `effect.own || dyn(call.tool) == null || duration("1m") < duration("2s")` },
	}
	if depth > 0 && rapid.IntRange(0, 3).Draw(t, "nest") > 0 {
		forms = []func() string{
			func() string { return inner() + " && " + inner() },
			func() string { return inner() + " || " + inner() },
			func() string { return "!" + inner() },
			func() string { return inner() + " ? " + inner() + " : " + inner() },
			func() string { return "effect.args.all(a, " + inner() + ")" },
			func() string { return "effect.args.exists(a, a.contains(" + text() + ") && " + inner() + ")" },
		}
	}
	return rapid.SampledFrom(forms).Draw(t, "form")()
}

func TestAgreesWithPlainCEL(t *testing.T) {
	word := rapid.SampledFrom(append([]string{"\xff", "GIT main"}, words...))
	seeded.Check(t, func(t *rapid.T) {
		source := someCondition(t, 3)
		c := stored(t, source)
		for range 8 {
			facts := &Facts{
				Request: &gate.Request{Call: gate.Call{Tool: word.Draw(t, "tool")}},
				Effect: &gate.Effect{
					Category: rapid.SampledFrom([]gate.Category{gate.Push, gate.Read, gate.Secret}).Draw(t, "category"),
					Words:    word.Draw(t, "words"), Branch: word.Draw(t, "branch"), Remote: word.Draw(t, "remote"),
					Args: rapid.SliceOfN(word, 0, 3).Draw(t, "args"),
				},
			}
			want, wantErr := plainCEL(t, source, facts)
			got, err := c.Eval(facts)
			require.Equal(t, wantErr != nil, err != nil, "%s: %v, but plain CEL: %v", source, err, wantErr)
			require.Equal(t, want, got, source)
		}
	})
}

func TestScreenSparesPlanning(t *testing.T) {
	for _, source := range []string{
		`effect.category == "push" && effect.args[0] == "x"`,
		`effect.program in ["terraform", "tofu"]`,
		`"--force" in effect.args || effect.words.contains("--hard")`,
		`effect.args.exists(a, a.startsWith("--env="))`,
		`effect.path.under("~/private")`,
		`call.command.matches(r"\bdrop\s+table\b")`,
	} {
		c := stored(t, source)
		result, err := c.Eval(&Facts{Request: &gate.Request{}, Effect: &gate.Effect{Category: gate.Read, Program: "ls"}})
		require.NoError(t, err)
		assert.Equal(t, No, result)
		assert.Nil(t, c.program.Load(), source)
	}
}

func TestCostLimit(t *testing.T) {
	facts := &Facts{
		Request: &gate.Request{Call: gate.Call{Command: strings.Repeat("x", 1<<20)}},
		Effect:  &gate.Effect{Args: make([]string, 50_000)},
	}
	for source, tooDear := range map[string]bool{
		`effect.args.all(a, !a.startsWith("-")) && !call.command.contains("y")`: false,
		`effect.args.filter(a, a == "").map(a, a + "x").size() > 0`:             false,

		`effect.args.all(a, !call.command.contains(a + "y")) || true`:                                           true,
		`effect.args.all(a, !(a + "x" in effect.args))`:                                                         true,
		`[call.command]` + strings.Repeat(`.map(s, s + s)`, 20) + `.size() == 1`:                                true,
		`[call.tool]` + strings.Repeat(`.map(x, {1: [x], 2: [x]})`, 15) + `.all(x, effect.args.all(a, x == x))`: true,
	} {
		result, err := stored(t, source).Eval(facts)
		if tooDear {
			assert.ErrorContains(t, err, "cost limit", source)
		} else {
			assert.NoError(t, err, source)
			assert.Equal(t, Yes, result, source)
		}
	}
}

func TestEveryField(t *testing.T) {
	facts := &Facts{
		Request: &gate.Request{Call: gate.Call{Tool: "Bash", Command: "x; y", Session: gate.Session{
			Subagent: "s1", Dir: "/d", Root: "/r", Home: "/h", Lane: "local_dev", Phase: "ship",
		}}},
		Effect: &gate.Effect{
			Category: gate.Push, Access: gate.Deletes, Path: "/p", Zone: gate.Outside, Program: "git", Args: []string{"push"},
			Words: "git push", Dir: "/e", Remote: "origin", Branch: "fix", Own: true,
		},
	}
	want := map[string]string{
		"effect.category": `"push"`, "effect.capability": `"network"`, "effect.access": `"delete"`, "effect.path": `"/p"`,
		"effect.zone": `"outside"`, "effect.program": `"git"`, "effect.args": `["push"]`, "effect.words": `"git push"`,
		"effect.dir": `"/e"`, "effect.remote": `"origin"`, "effect.branch": `"fix"`, "effect.own": "true",
		"call.tool": `"Bash"`, "call.command": `"x; y"`, "call.dir": `"/d"`, "call.root": `"/r"`, "call.home": `"/h"`,
		"call.subagent": "true", "lane": `"local_dev"`, "phase": `"ship"`,
	}
	manual, err := os.ReadFile("../../../docs/policy.md")
	require.NoError(t, err)
	for _, name := range Fields() {
		result, err := stored(t, name+" == "+want[name]).Eval(facts)
		require.NoError(t, err)
		assert.Equal(t, Yes, result, name)
		assert.Contains(t, string(manual), "| `"+name+"` |")
	}
}

func TestHelpers(t *testing.T) {
	top := realpath.Of(t.TempDir())
	home, root := filepath.Join(top, "home"), filepath.Join(top, "app[1]")
	require.NoError(t, os.Mkdir(home, 0o700))
	if err := os.Symlink(filepath.Join(top, "disk"), filepath.Join(home, "linked")); err != nil {
		t.Skip("cannot make symbolic links:", err)
	}
	tests := []struct {
		path, test string
		want       bool
	}{
		{"home/private/a", `under("~/private")`, true},
		{"home/private", `under("~/private/")`, true},
		{"home/private-notes", `under("~/private")`, false},
		{"home/a", `under("~")`, true},
		{"home/a", `under(call.root)`, false},
		{"app[1]/docs/a", `under("./docs")`, true},
		{"home/a", `under("../home")`, true},
		{"disk/a", `under("~/linked")`, true},
		{"disk/a.key", `glob("~/linked/*.key")`, true},
		{"disk", `glob("~/linked")`, true},
		{"app[1]/a.sql", `glob("*.sql")`, true},
		{"app[1]/db/a.sql", `glob("*.sql")`, false},
		{"app[1]/db/x/a.sql", `glob("db/**/*.{sql,ddl}")`, true},
		{"app[1]/db", `glob("db/**")`, true},
		{"app[1]/db", `glob("db/*")`, false},
		{"home/db/a.sql", `glob("db/**")`, false},
		{"home/db/a.sql", `glob("**/*.sql")`, true},
		{"", `glob("**")`, false},
		{"", `under("/")`, false},
	}
	for _, test := range tests {
		facts := &Facts{Request: &gate.Request{Call: gate.Call{Session: gate.Session{Root: root, Home: home}}}, Effect: &gate.Effect{}}
		if test.path != "" {
			facts.Effect.Path = filepath.Join(top, test.path)
		}
		result, err := stored(t, "effect.path."+test.test).Eval(facts)
		require.NoError(t, err)
		assert.Equal(t, test.want, result == Yes, "%s: %s", test.path, test.test)
	}
}

func TestFaults(t *testing.T) {
	// A caret stands before the character that the error should point to.
	tests := map[string]string{
		`^efect.category == "read"`:                          `did you mean "effect.category"?`,
		`true && ^effect.catgory == "read"`:                  `did you mean "effect.category"?`,
		`^branch == "main"`:                                  `did you mean "effect.branch"?`,
		`effect.category == ^push`:                           `needs quotes: "push"`,
		`has(^effect.path)`:                                  `write effect.path != ""`,
		`effect.category == ^"secrets"`:                      `did you mean "secret"?`,
		`^"Outside" != effect.zone`:                          `did you mean "outside"?`,
		"'é' == '' ||\n phase in ['ship', ^'x']":             `use one of: research`,
		`lane == ^"local-dev"`:                               `did you mean "local_dev"?`,
		`effect.access == ^"writes"`:                         `did you mean "write"?`,
		`effect.capability == ^"push"`:                       `effect.capability is never "push"`,
		`effect.path.startsWith(^"~/private")`:               `use effect.path.under("~/private")`,
		`effect.path == ^"go.mod"`:                           `is absolute`,
		`effect.path.under(^"$HOME/private")`:                `write ~`,
		`effect.path.under(^"docs/**")`:                      `use glob("docs/**")`,
		`effect.path.glob(^"[a")`:                            `not a valid glob`,
		`effect.program == ^"git push"`:                      `bare name`,
		`effect.words.matches(^"(")`:                         `invalid matches argument`,
		`effect.words.startswith^("x")`:                      `did you mean "startsWith"?`,
		`effect.args ^== "x"`:                                `no matching overload for '=='`,
		`effect.args.under^("x")`:                            `'under' applied to '(list(string), string)'`,
		`effect.args.exists^(lane, lane == "")`:              `"lane" is taken`,
		`{^lane: true}[lane]`:                                `keys must be literals`,
		"^" + strings.Repeat("effect.own || ", 101) + "true": `at most 300 terms`,
		`^effect.program`:                                    `of type string`,
		`effect.own ^= true`:                                 `Syntax error`,
		`^int("x") == 1`:                                     `conversion error`,
		`google.protobuf.Empty^{} == null`:                   `cannot build a message`,
	}
	for marked, want := range tests {
		before, after, _ := strings.Cut(marked, "^")
		_, err := Compile(before + after)
		var fault *Error
		if assert.ErrorAs(t, err, &fault, marked) {
			assert.Contains(t, fault.Message, want, marked)
			assert.Equal(t, len([]rune(before)), fault.Offset, marked)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`effect.category == "push" && !effect.branch.glob("release/*")`)
	f.Add(`effect.args.exists(a, a in {"x": [1u, 2u]}) || effect.words.matches("^a+")`)
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := Compile(source); err != nil {
			require.ErrorAs(t, err, new(*Error))
			return
		}
		facts := &Facts{Request: &gate.Request{}, Effect: &gate.Effect{Category: gate.Push, Words: "a", Args: []string{"x"}}}
		want, wantErr := plainCEL(t, source, facts)
		got, err := stored(t, source).Eval(facts)
		assert.Equal(t, fmt.Sprint(want, wantErr != nil), fmt.Sprint(got, err != nil))
	})
}
