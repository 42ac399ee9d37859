// Package atomicfile replaces files so that a reader, even after a crash, finds
// the old content or the new and never a part.
package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces the file at path, and creates its folder for the owner alone if there
// is none. A symbolic link at path is replaced too, and what it pointed to is left as it is.
func Write(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if _, err := os.Readlink(path); err != nil {
		return atomicwriter.WriteFile(path, data, mode)
	}
	// atomicwriter refuses to write over a link.
	beside := path + ".new"
	if err := atomicwriter.WriteFile(beside, data, mode); err != nil {
		return err
	}
	return os.Rename(beside, path)
}
