package scope

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/gate"
)

func TestCaseIsIgnoredOnlyWhereTheFileSystemDoes(t *testing.T) {
	for fold, want := range map[bool]gate.Zone{true: gate.Protected, false: gate.Outside} {
		zones := New(Config{}, &gate.Session{Home: "/Users/Dev", Root: "/Users/Dev/App", Dir: "/Users/Dev/App"})
		zones.fold = fold
		zone, _ := zones.locate("/users/dev/app/.CLAUDE/Settings.json")
		assert.Equal(t, want, zone)
	}
}
