package installer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"errand/extension"
)

// fileList names the file that lists what was unpacked. Nothing else in the folder is ever deleted.
const fileList = ".errand-files"

// unpack makes dir hold the extension of this build, and reports whether any
// file changed. It works in place, since a browser drops an extension whose
// folder it finds missing.
func unpack(dir string) (changed bool, err error) {
	files, err := extensionFiles()
	if err != nil {
		return false, err
	}
	stale := outdated(dir, files)
	for _, name := range stale {
		if err := writeFile(filepath.Join(dir, name), files[name], 0o600); err != nil {
			return false, fmt.Errorf("cannot unpack the extension: %w", err)
		}
	}
	names := slices.Sorted(maps.Keys(files))
	if err := removeUnpacked(dir, names); err != nil {
		return false, err
	}
	return len(stale) > 0, writeFile(filepath.Join(dir, fileList), []byte(strings.Join(names, "\n")), 0o600)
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

// extensionFiles returns the extension as it is unpacked. Even across a restart,
// a browser keeps running its cached worker until both the extension's version
// and the worker's address change, so each gets a stamp that follows the content.
func extensionFiles() (map[string][]byte, error) {
	files, sum := map[string][]byte{}, crc32.NewIEEE()
	err := fs.WalkDir(extension.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(extension.Files, name)
			sum.Write(files[name])
		}
		return err
	})
	stamp := sum.Sum32()%65535 + 1 // as large as a part of a version may be
	entry := fmt.Sprintf("worker/main-%d.js", stamp)
	files[entry] = []byte("import './main.js';\n")
	manifest := bytes.Replace(files["manifest.json"], []byte("worker/main.js"), []byte(entry), 1)
	files["manifest.json"] = regexp.MustCompile(`("version": "\d+\.\d+\.\d+)"`).ReplaceAll(manifest, fmt.Appendf(nil, `${1}.%d"`, stamp))
	return files, err
}

// ExtensionVersion returns the version of this build's extension, as it is unpacked.
func ExtensionVersion() (string, error) {
	files, err := extensionFiles()
	if err != nil {
		return "", err
	}
	var m struct{ Version string }
	err = json.Unmarshal(files["manifest.json"], &m)
	return m.Version, err
}

// outdated lists the files that dir lacks or has another version of.
func outdated(dir string, files map[string][]byte) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return hasContent(filepath.Join(dir, name), files[name]) })
}
