package rig

import "testing"

// Also marks a slow test of what a quicker one shows in part. With -short, as in make test, it is skipped.
func Also(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("make test-all runs it")
	}
}
