// Package filelock has every lock that errand's processes take on files. The
// system releases each of them when its process dies.
//
// Different versions of errand may run side by side, so the way that each lock is
// taken must not change. Only Lock and TryLock fit package flock: on Windows, that package's
// locks keep readers out and do not pass to a child process.
package filelock

import (
	"errors"
	"os"

	"github.com/gofrs/flock"
)

// ErrLocked says that another process has the lock.
var ErrLocked = errors.New("the file is locked")

// TryLock takes the lock that Lock waits for, or returns ErrLocked.
func TryLock(path string) (unlock func(), err error) {
	lock := newLock(path)
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, &os.PathError{Op: "lock", Path: path, Err: err}
	case !locked:
		return nil, ErrLocked
	}
	return func() { lock.Close() }, nil
}

func newLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o600))
}

// Lock waits for the lock on the file at path, which it creates if need be.
func Lock(path string) (unlock func(), err error) {
	lock := newLock(path)
	if err := lock.Lock(); err != nil {
		return nil, &os.PathError{Op: "lock", Path: path, Err: err}
	}
	return func() { lock.Close() }, nil
}
