// Package filelock has every lock that errand's processes take on files. The
// system releases each of them when its process dies.
//
// Different versions of errand may run side by side, so the way that each lock is
// taken must not change. Only Lock fits package flock: on Windows, that package's
// locks keep readers out and do not pass to a child process.
package filelock

import (
	"errors"
	"os"

	"github.com/gofrs/flock"
)

// ErrLocked says that another process has the lock.
var ErrLocked = errors.New("the file is locked")

// Lock waits for the lock on the file at path, which it creates if need be.
func Lock(path string) (unlock func(), err error) {
	lock := flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o600))
	if err := lock.Lock(); err != nil {
		return nil, &os.PathError{Op: "lock", Path: path, Err: err}
	}
	return func() { lock.Close() }, nil
}
