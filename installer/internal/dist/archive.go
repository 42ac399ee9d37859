package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"testing/fstest"
	"time"

	"errand/extension"
)

// file returns a file or folder of an archive. All have one time, so that the same source gives the same archives.
func file(mode fs.FileMode, data []byte) *fstest.MapFile {
	return &fstest.MapFile{Data: data, Mode: mode, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
}

// collect reads the files at and under the roots, for a folder of an archive.
func collect(folder string, from fs.FS, roots ...string) (files fstest.MapFS, err error) {
	files = fstest.MapFS{folder: file(fs.ModeDir|0o755, nil)}
	for _, root := range roots {
		err = errors.Join(err, fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				files[path.Join(folder, name)] = file(fs.ModeDir|0o755, nil)
				return err
			}
			data, err := fs.ReadFile(from, name)
			files[path.Join(folder, name)] = file(0o644, data)
			return err
		}))
	}
	return files, err
}

// storeZip returns the extension without the key in its manifest, which the Web Store refuses.
func storeZip() ([]byte, error) {
	files, err := collect(".", extension.Files, ".")
	if err != nil {
		return nil, err
	}
	var manifest map[string]json.RawMessage
	if err := json.Unmarshal(files["manifest.json"].Data, &manifest); err != nil {
		return nil, err
	}
	delete(manifest, "key")
	if files["manifest.json"].Data, err = json.MarshalIndent(manifest, "", "  "); err != nil {
		return nil, err
	}
	return zipped(files)
}

func zipped(files fs.FS) ([]byte, error) {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	err := errors.Join(archive.AddFS(files), archive.Close())
	return b.Bytes(), err
}

func tarGz(files fs.FS) ([]byte, error) {
	var b bytes.Buffer
	compressed := gzip.NewWriter(&b)
	archive := tar.NewWriter(compressed)
	err := errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
	return b.Bytes(), err
}
