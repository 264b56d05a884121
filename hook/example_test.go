package hook_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/hook"
)

// plain is a host that sends a bare shell command, and reads {"ok", "reason"}.
type plain struct{ name string }

func (p plain) Name() string { return p.name }

func (plain) Decode(payload []byte) (hook.Event, error) {
	return hook.Event{Kind: hook.ToolCall, Call: gate.Call{Command: string(payload)}}, nil
}

func (plain) Encode(_ hook.Kind, reply hook.Reply) any {
	heading, _, _ := strings.Cut(reply.Message, " [")
	return map[string]any{"ok": !reply.Block, "reason": heading}
}

// A binary would call hook.Main(dhf.Config{}, plain{"plain"}), and be run as
// "BINARY hook plain".
func ExampleHost() {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)

	handler := hook.Handler{Hosts: []hook.Host{plain{"plain"}}, Env: []string{"HOME=" + home}}
	for _, command := range []string{"echo hello", "cat ~/.ssh/id_ed25519"} {
		fmt.Println(command)
		handler.Serve(context.Background(), "plain", strings.NewReader(command), os.Stdout, os.Stderr)
	}
	// Output:
	// echo hello
	// cat ~/.ssh/id_ed25519
	// {"ok":false,"reason":"dhf blocked this call; none of it ran."}
}
