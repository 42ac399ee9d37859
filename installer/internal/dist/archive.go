package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"time"

	"errand/extension"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// stamp is every file's time, so that the same source gives the same archives.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

// collect reads the files at and under the roots.
func collect(from fs.FS, roots ...string) (files []file, err error) {
	for _, root := range roots {
		err = errors.Join(err, fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, name)
			files = append(files, file{name: name, mode: 0o644, data: data})
			return err
		}))
	}
	return files, err
}

// storeZip returns the extension without the key in its manifest, which the Web Store refuses.
func storeZip() ([]byte, error) {
	files, err := collect(extension.Files, ".")
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		if f.name != "manifest.json" {
			continue
		}
		var manifest map[string]json.RawMessage
		if err := json.Unmarshal(f.data, &manifest); err != nil {
			return nil, err
		}
		delete(manifest, "key")
		if files[i].data, err = json.MarshalIndent(manifest, "", "  "); err != nil {
			return nil, err
		}
	}
	return zipped(files)
}

func zipped(files []file) ([]byte, error) {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: stamp()}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return b.Bytes(), err
}

func tarGz(files []file) ([]byte, error) {
	var b bytes.Buffer
	compressed := gzip.NewWriter(&b)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp()})
		if err == nil {
			_, err = archive.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return b.Bytes(), err
}
