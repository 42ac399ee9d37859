package installer

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"errand/extension"
)

// fileList names the file that lists what was unpacked. Nothing else in the folder is ever deleted.
const fileList = ".errand-files"

// Unpack makes dir hold the extension of this build, and reports whether any
// file changed. It works in place, since a browser drops an extension whose
// folder it finds missing.
func Unpack(dir string) (changed bool, err error) {
	names, outdated, err := extensionFiles(dir)
	if err != nil {
		return false, err
	}
	for _, name := range outdated {
		data, err := fs.ReadFile(extension.Files, name)
		if err == nil {
			err = writeFile(filepath.Join(dir, name), data, 0o600)
		}
		if err != nil {
			return false, fmt.Errorf("cannot unpack the extension: %w", err)
		}
	}
	if err := removeUnpacked(dir, names); err != nil {
		return false, err
	}
	return len(outdated) > 0, writeFile(filepath.Join(dir, fileList), []byte(strings.Join(names, "\n")), 0o600)
}

// removeUnpacked deletes the files that were unpacked into dir, but for those to keep.
func removeUnpacked(dir string, keep []string) error {
	list, _ := os.ReadFile(filepath.Join(dir, fileList)) // with no list, nothing was unpacked
	for name := range strings.FieldsSeq(string(list)) {
		if slices.Contains(keep, name) || !filepath.IsLocal(name) {
			continue
		}
		if _, err := remove(filepath.Join(dir, name)); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			os.Remove(filepath.Join(dir, folder)) // only if it is empty
		}
	}
	return nil
}

// extensionFiles lists the extension's files, and those that dir lacks or has another version of.
func extensionFiles(dir string) (names, outdated []string, err error) {
	err = fs.WalkDir(extension.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(extension.Files, name)
		names = append(names, name)
		if !holds(filepath.Join(dir, name), data) {
			outdated = append(outdated, name)
		}
		return err
	})
	return names, outdated, err
}
