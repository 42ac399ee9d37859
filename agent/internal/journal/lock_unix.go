//go:build unix

package journal

import (
	"errors"
	"os"
	"syscall"
)

// hold marks a log as being written until it is closed or its process dies. On
// a file system without locks, a live run reads as interrupted.
func hold(log *os.File) { _ = syscall.Flock(int(log.Fd()), syscall.LOCK_EX) }

// Held reports whether a log is being written.
func Held(log *os.File) bool {
	return errors.Is(syscall.Flock(int(log.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
