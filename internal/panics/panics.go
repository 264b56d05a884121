// Package panics turns a panic into an error, so that it blocks a call like any
// other failure.
package panics

import "fmt"

// Catch stops a panic and stores it in *err. It works only when deferred directly.
func Catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
