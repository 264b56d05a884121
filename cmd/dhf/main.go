// Command dhf is a hook that puts an AI agent's tool calls through the guard of
// package dhf, and the commands that people and agents steer it with.
package main

import (
	"os"
	"strings"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/hook"
	"github.com/dhfgate/dhf/internal/cli"
)

func main() {
	args := os.Args[1:]
	// Every tool call waits for the hook, so it does not pay for the command line.
	if len(args) == 2 && args[0] == "hook" && !strings.HasPrefix(args[1], "-") {
		hook.Main(dhf.Config{})
	}
	os.Exit(cli.Run(args, os.Environ()))
}
