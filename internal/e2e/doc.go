// Package e2e holds tests that drive the real agent hosts, behind a real dhf,
// against a scripted model on loopback. They run only if DHF_TEST_HOSTS names
// the folder of the hosts' commands, as it does after ". .ci/hosts".
package e2e
