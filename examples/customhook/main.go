// Command customhook is dhf's hook with one more gate: a migration that exists
// is never changed. Register it with "dhf install --binary PATH".
package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/hook"
)

func main() {
	hook.Main(dhf.Config{Gates: func(chain gate.Chain) gate.Chain {
		return chain.Add("migrations", gate.Func(keepMigrations))
	}})
}

func keepMigrations(_ context.Context, req *gate.Request) (gate.Decision, error) {
	for _, effect := range req.Effects {
		if effect.Changes() && filepath.Base(filepath.Dir(effect.Path)) == "migrations" {
			if _, err := os.Stat(effect.Path); err == nil {
				return gate.Block(effect.String()+" That migration may have been applied.", "Add a new migration instead."), nil
			}
		}
	}
	return gate.Allow(), nil
}
