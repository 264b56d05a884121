package main

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"dhf": main})
}

// TestScripts runs each script in a throw-away home, $WORK. A script that needs
// a workspace makes $WORK/project.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "dev")
				env.Setenv("GIT_"+role+"_EMAIL", "dev@example.com")
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"capture": capture,
			"propose": propose,
		},
	})
}

// capture NAME REGEXP sets a variable to the first group of a match in the last output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %q", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// propose COMMAND has the hook judge a shell call of the agent session $SESSION,
// and expects no objection; "! propose" expects a block, and leaves it in stdout.
func propose(ts *testscript.TestScript, wantBlock bool, args []string) {
	payload, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse",
		"session_id":      cmp.Or(ts.Getenv("SESSION"), "s1"),
		"cwd":             ts.MkAbs("."),
		"tool_name":       "Bash",
		"tool_input":      map[string]string{"command": strings.Join(args, " ")},
	})
	ts.Check(err)
	ts.Check(ts.Exec("sh", "-c", `printf %s "$0" | dhf hook claude-code`, string(payload)))
	if blocked := ts.ReadFile("stdout") != ""; blocked != wantBlock {
		ts.Fatalf("blocked is %t, want %t", blocked, wantBlock)
	}
}
