package installer

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"errand/internal/atomicfile"
)

// writeFile puts data at path in one step, unless it is there already.
func writeFile(path string, data []byte, mode fs.FileMode) error {
	if hasContent(path, data) {
		return os.Chmod(path, mode)
	}
	return atomicfile.Write(path, data, mode)
}

// hasContent reports whether the file at path has exactly this content.
func hasContent(path string, data []byte) bool {
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}

// remove deletes files until one cannot be, and lists those that there were.
func remove(paths ...string) (removed []string, err error) {
	for _, path := range paths {
		if err := os.Remove(path); err == nil {
			removed = append(removed, path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return removed, err
		}
	}
	return removed, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
