//go:build unix

package filelock

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// Released versions call flock(2) on the same files, so each lock must be one that flock sees.
func TestEachLockIsAnFlockUntilItIsReleased(t *testing.T) {
	for name, lock := range map[string]func(string) (func(), error){
		"Lock": Lock,
		"OpenInheritable": func(path string) (func(), error) {
			f, err := OpenInheritable(path)
			return func() { f.Close() }, err
		},
		"MarkWriting": func(path string) (func(), error) {
			f, err := os.Create(path)
			MarkWriting(f)
			return func() { f.Close() }, err
		},
	} {
		path := filepath.Join(t.TempDir(), name)
		unlock, err := lock(path)
		other, openErr := os.Open(path)
		if err := errors.Join(err, openErr); err != nil {
			t.Fatal(err)
		}
		defer other.Close()
		flock := func() error { return syscall.Flock(int(other.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }
		if _, err := OpenInheritable(path); !errors.Is(err, ErrLocked) || flock() == nil || !IsWriting(other) {
			t.Errorf("%s kept nobody out", name)
		}
		if unlock(); IsWriting(other) || flock() != nil {
			t.Errorf("%s was not released", name)
		}
	}
}
