package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// MarkWriting marks a log as being written until it is closed or its process dies.
func MarkWriting(log *os.File) { _ = lockPastEnd(log, windows.LOCKFILE_EXCLUSIVE_LOCK) }

// IsWriting reports whether a log has that mark.
func IsWriting(log *os.File) bool {
	return errors.Is(lockPastEnd(log, windows.LOCKFILE_FAIL_IMMEDIATELY), windows.ERROR_LOCK_VIOLATION)
}

// lockPastEnd locks a byte far past the end, since a lock on Windows keeps readers out.
func lockPastEnd(log *os.File, flags uint32) error {
	return windows.LockFileEx(windows.Handle(log.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
}

// OpenInheritable opens a file as its only writer, or returns ErrLocked. That lasts until
// every process that inherited the file has closed it.
func OpenInheritable(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	h, err := windows.CreateFile(name, windows.GENERIC_WRITE, windows.FILE_SHARE_READ, nil, windows.OPEN_ALWAYS, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, ErrLocked
	}
	if err != nil {
		return nil, &os.PathError{Op: "lock", Path: path, Err: err}
	}
	return os.NewFile(uintptr(h), path), nil
}
