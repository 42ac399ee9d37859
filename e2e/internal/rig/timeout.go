package rig

import (
	"os"
	"path/filepath"
	"time"

	"errand/internal/atomicfile"
	"errand/internal/timeout"
)

// timeouts is the folder of a home in which the tests' binary looks for shortened waits.
const timeouts = "timeouts"

// Shorten cuts one of the host's waits, until the test ends or calls restore. Shorten it only around
// a step that is meant to run out of time, since on a busy machine any other step might too.
// It holds for the whole browser, so the test cannot be parallel.
func (e *Errand) Shorten(name timeout.Name, to time.Duration) (restore func()) {
	e.t.Helper()
	e.t.Setenv("ERRAND_RIG_SHORTENED", string(name)) // panics in a parallel test
	path := filepath.Join(e.Home, timeouts, string(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		e.t.Fatal(err)
	}
	if err := atomicfile.Write(path, []byte(to.String()), 0o600); err != nil {
		e.t.Fatal(err)
	}
	restore = func() { os.Remove(path) }
	e.t.Cleanup(restore)
	return restore
}
