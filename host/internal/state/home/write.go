package home

import (
	"os"
	"path/filepath"

	"errand/internal/atomicfile"
	"errand/internal/filelock"
)

// MakeDir creates a folder, and any missing parents, that only its owner can enter.
func MakeDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return restrict(dir)
}

// WriteFile replaces a file with one that only its owner can read, creating
// its folder if need be. A reader sees the old content or the new, never a part.
func WriteFile(path string, data []byte) error {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o600)
}

// Lock waits until no other process is changing the file at path, and keeps
// them from it until unlock is called. Readers need no lock.
func Lock(path string) (unlock func(), err error) {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	return filelock.Lock(lockPath(path))
}

func lockPath(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
}
