//go:build apps

package apps

import (
	"flag"
	"runtime"
	"sync/atomic"
	"testing"
)

var busy = flag.Bool("busy", false, "keep every core busy with other work")

// occupyCores spins a thread for each core until the test ends. They are this process's own, so none can outlive it.
func occupyCores(t *testing.T) {
	cores := runtime.NumCPU()
	// The test keeps as many threads as it had, and competes for the cores as errand and the browser do.
	before := runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + cores)
	var ended atomic.Bool
	t.Cleanup(func() {
		ended.Store(true)
		runtime.GOMAXPROCS(before)
	})
	for range cores {
		go func() {
			for !ended.Load() {
				continue
			}
		}()
	}
}
