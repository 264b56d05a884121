package evidencetest_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const marker = "DHF_TEST_MEANT_TO_FAIL"

// requireFailure runs suite in a copy of the test process, and requires that its subtest
// called rule fails there. A test calls it at most once, as its last step.
func requireFailure(t *testing.T, rule string, suite func(*testing.T)) {
	t.Helper()
	if os.Getenv(marker) == t.Name() {
		suite(t)
		return
	}
	name := t.Name() + "/" + strings.ReplaceAll(rule, " ", "_")
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run", pattern)
	cmd.Env = append(os.Environ(), marker+"="+t.Name())
	output, err := cmd.CombinedOutput()
	require.Error(t, err, "the suite passed:\n%s", output)
	require.Contains(t, string(output), "--- FAIL: "+name+" ")
}
