// Package policy shows how to test a policy before you trust it.
//
// Its tests are ordinary tables of [github.com/dhfgate/dhf.Case], and need no
// real home or repository. The same can be done without Go:
//
//	dhf policy test --policy strict.yaml strict-cases.yaml
package policy
