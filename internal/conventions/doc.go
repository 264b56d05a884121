// Package conventions tests the rules that hold for the whole repository: who
// imports what, what a public package has, and that the manual's code compiles.
package conventions
