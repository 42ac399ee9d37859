//go:build unix

package filelock

import (
	"errors"
	"os"
	"syscall"
)

// MarkWriting marks a log as being written until it is closed or its process dies. Others
// can still read it. On a file system without locks, it does nothing.
func MarkWriting(log *os.File) { _ = syscall.Flock(int(log.Fd()), syscall.LOCK_EX) }

// IsWriting reports whether a log has that mark.
func IsWriting(log *os.File) bool {
	return errors.Is(syscall.Flock(int(log.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// OpenInheritable opens and locks a file, or returns ErrLocked. The lock lasts until
// every process that inherited the file has closed it.
func OpenInheritable(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		f.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, ErrLocked
		}
		return nil, &os.PathError{Op: "lock", Path: path, Err: err}
	}
	return f, nil
}
