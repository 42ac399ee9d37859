package installer

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"errand/extension"
)

// Unpack makes dir hold the extension of this build and nothing else. It
// reports whether any file changed. The folder itself stays, since a browser
// drops an extension whose folder it finds missing.
func Unpack(dir string) (changed bool, err error) {
	outdated, err := outdatedFiles(dir)
	if err != nil {
		return false, err
	}
	for _, name := range outdated {
		data, err := fs.ReadFile(extension.Files, name)
		if err != nil {
			return false, err
		}
		if err := writeFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return false, fmt.Errorf("cannot unpack the extension: %w", err)
		}
	}
	if len(outdated) == 0 {
		return false, nil
	}
	return true, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name()[0] == '.' {
			return err
		}
		if _, err := fs.Stat(extension.Files, name); err != nil {
			return os.Remove(filepath.Join(dir, name))
		}
		return nil
	})
}

// outdatedFiles lists the extension's files that dir lacks or has another version of.
func outdatedFiles(dir string) (names []string, err error) {
	err = fs.WalkDir(extension.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(extension.Files, name)
		if !holds(filepath.Join(dir, name), data) {
			names = append(names, name)
		}
		return err
	})
	return names, err
}
