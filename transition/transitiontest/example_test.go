package transitiontest_test

import (
	"testing"

	"github.com/dhfgate/dhf/transition"
	"github.com/dhfgate/dhf/transition/transitiontest"
)

func ExampleRun() {
	// The body of a test function, with your own store in place of the file store.
	_ = func(t *testing.T) {
		t.Helper()
		transitiontest.Run(t, func(t *testing.T) transition.Store {
			t.Helper()
			return transition.NewFile(t.TempDir())
		})
	}
}
