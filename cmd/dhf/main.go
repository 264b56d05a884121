// Command dhf is a hook that puts an AI agent's tool calls through the guard of
// package dhf, and the commands that people and agents steer it with.
package main

import (
	"os"

	"github.com/dhfgate/dhf/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Environ()))
}
