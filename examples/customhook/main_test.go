package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/testhome"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"customhook": main})
}

func TestMigrationsAreKept(t *testing.T) {
	home := testhome.New(t, map[string]string{"migrations/001.sql": "create table a();\n"})
	propose := func(command string) string {
		cmd := exec.Command("customhook", "hook", "claude-code")
		cmd.Dir, cmd.Env, cmd.Stderr = home.Root, append(home.Env(), "DHF_PHASE=development"), os.Stderr
		cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id":"s1","tool_name":"Bash","tool_input":{"command":%q}}`, command))
		answer, err := cmd.Output()
		require.NoError(t, err)
		return string(answer)
	}
	assert.Empty(t, propose("echo 'drop table a;' > migrations/002.sql"))
	assert.Contains(t, propose("echo 'drop table a;' >> migrations/001.sql"), "gate=migrations")
	assert.Contains(t, propose("cat ~/.ssh/id_ed25519"), "gate=tier", "the built-in gates still run")
}
