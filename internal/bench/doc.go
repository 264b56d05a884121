// Package bench holds the benchmarks of dhf as its users call it: the library,
// the hook process and the commands. docs/performance.md gives their method.
package bench
