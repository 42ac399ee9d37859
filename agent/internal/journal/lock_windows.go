package journal

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// hold marks a log as being written until it is closed or its process dies.
func hold(log *os.File) { _ = lock(log, windows.LOCKFILE_EXCLUSIVE_LOCK) }

// Held reports whether a log is being written.
func Held(log *os.File) bool {
	return errors.Is(lock(log, windows.LOCKFILE_FAIL_IMMEDIATELY), windows.ERROR_LOCK_VIOLATION)
}

// lock takes a byte far past the end, since a lock on Windows keeps readers out.
func lock(log *os.File, flags uint32) error {
	return windows.LockFileEx(windows.Handle(log.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
}
