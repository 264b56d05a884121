package embedding_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/lane"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/scope"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// newSession returns a session in a folder of its own, and what removes that.
func newSession(id string) (gate.Session, func()) {
	home := must(os.MkdirTemp("", "home"))
	root := must(os.MkdirTemp(home, "project"))
	return gate.Session{ID: id, Root: root, Home: home, Phase: phase.Development}, func() { os.RemoveAll(home) }
}

func Example_tools() {
	type saveInput struct {
		Name string `json:"name"`
		Text string `json:"text"`
	}
	cfg := dhf.Config{
		Tools: map[string]effect.ToolFunc{
			"save_note": effect.Describe(func(in saveInput) effect.Description {
				return effect.Description{Writes: []string{filepath.Join("notes", in.Name)}}
			}),
		},
		Policy: `
tools:
  terminal: {effect: read, input: {line: shell, cwd: dir}}
  search_docs: network
`,
	}

	guard := must(dhf.New(cfg))
	session, remove := newSession("task-1")
	defer remove()
	for _, call := range [][2]string{
		{"save_note", `{"name": "todo.md"}`},
		{"save_note", `{"name": "../../.bashrc"}`},
		{"terminal", `{"line": "git push origin topic"}`},
		{"search_docs", `{"query": "retry"}`},
	} {
		fmt.Println(guard.Intercept(ctx, gate.Call{Session: session, Tool: call[0], Input: []byte(call[1])}).Verdict())
	}
	// Output:
	// allow
	// block
	// approval
	// allow
}

func Example_authorizer() {
	askPerson := func(_ context.Context, question string) (bool, error) {
		fmt.Println(question)
		return true, nil
	}
	cfg := dhf.Config{Authorizer: lane.AuthorizerFunc(func(ctx context.Context, req *gate.Request) (bool, error) {
		question := "Allow this call?"
		for _, e := range req.Effects {
			question += "\n" + e.String()
		}
		return askPerson(ctx, question)
	})}

	session, remove := newSession("task-1")
	defer remove()
	fmt.Println(must(dhf.New(cfg)).Intercept(ctx, gate.Call{Session: session, Command: "git push origin topic"}).Allowed)
	// Output:
	// Allow this call?
	// `git push origin topic` would push to origin topic.
	// true
}

func Example_gates() {
	noSubagents := gate.Func(func(_ context.Context, req *gate.Request) (gate.Decision, error) {
		for _, e := range req.Effects {
			if e.Category == gate.Subagent {
				return gate.Block(e.String(), "Do the work yourself."), nil
			}
		}
		return gate.Allow(), nil
	})
	cfg := dhf.Config{Gates: func(c gate.Chain) gate.Chain {
		return c.Add("no-subagents", noSubagents).Wrap(scope.Name, gate.Shadow)
	}}

	cfg.Logger = slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: only("level", "msg", "decision", "gate")}))
	guard := must(dhf.New(cfg))
	session, remove := newSession("task-1")
	defer remove()
	guard.Intercept(ctx, gate.Call{Session: session, Tool: "Task"})
	out := guard.Intercept(ctx, gate.Call{Session: session, Command: "touch ~/outside"})
	fmt.Println("in shadow:", out.Answers.Findings()[0].Gate)
	// Output:
	// level=WARN msg=guardrail_decision decision=block gate=no-subagents
	// level=INFO msg=guardrail_decision decision=allow gate=all
	// in shadow: scope
}

func only(keys ...string) func([]string, slog.Attr) slog.Attr {
	return func(_ []string, a slog.Attr) slog.Attr {
		if slices.Contains(keys, a.Key) {
			return a
		}
		return slog.Attr{}
	}
}

// A scripted agent has a list of commands for each turn.
type scripted struct {
	guard   *dhf.Guard
	session gate.Session
	turns   [][]string
}

func (a *scripted) Turn(ctx context.Context, _ string) {
	for _, command := range a.turns[0] {
		out := a.guard.Intercept(ctx, gate.Call{Session: a.session, Command: command})
		if out.Allowed { // It can only be the one command that is not dhf's.
			must(0, os.WriteFile(filepath.Join(a.session.Root, "a.txt"), []byte("hello\n"), 0o644))
		}
		fmt.Println(command)
	}
	a.turns = a.turns[1:]
}

func Example_stop() {
	session, remove := newSession("task-1")
	defer remove()
	cfg := dhf.Config{Policy: "verify: [grep -q hello a.txt]", VerifyWith: dhf.NoSandbox}
	guard := must(dhf.New(cfg))
	agent := &scripted{guard, session, [][]string{{"echo hello > a.txt"}, {"dhf verify"}}}
	const task = "Write a greeting."

	briefing, err := guard.Start(ctx, session)
	if err != nil {
		log.Print(err) // The briefing holds what could be found.
	}
	agent.Turn(ctx, briefing+"\n\n"+task)
	stop := guard.Stop(ctx, session)
	for stop.Return { // three times at most
		agent.Turn(ctx, stop.Message)
		stop = guard.Stop(ctx, session)
	}
	if stop.Notice != "" {
		fmt.Println(stop.Notice) // for the person: the work is unverified
	}

	fmt.Println("handed off:", stop.Checkpoint.Work[0].Changed)
	// Output:
	// echo hello > a.txt
	// dhf verify
	// handed off: [a.txt]
}

func Example_workspaces() {
	guard := must(dhf.New(dhf.Config{}))
	first, removeFirst := newSession("first")
	defer removeFirst()
	second, removeSecond := newSession("second")
	defer removeSecond()

	touch := "touch " + filepath.Join(first.Root, "a.txt")
	second.Home = first.Home // Else the first root would be just a temporary folder to it.
	for _, session := range []gate.Session{first, second} {
		fmt.Println(session.ID, guard.Intercept(ctx, gate.Call{Session: session, Command: touch}).Verdict())
	}
	// Output:
	// first allow
	// second block
}
