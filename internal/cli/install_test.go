package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMadeByGoRun(t *testing.T) {
	for path, want := range map[string]bool{
		"/tmp/go-build123/b001/exe/dhf":                    true,
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/dhf": true,
		"/home/dev/go-builds/dhf":                          false,
		"/home/dev/go/bin/dhf":                             false,
	} {
		assert.Equal(t, want, madeByGoRun(path), path)
	}
}
