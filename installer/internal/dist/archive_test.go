package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestTheStoreZipHoldsTheExtensionWithoutItsKey(t *testing.T) {
	data, err := storeZip()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct {
		Key        string
		Background struct {
			Worker string `json:"service_worker"`
		}
	}
	if text, err := fs.ReadFile(archive, "manifest.json"); err != nil || json.Unmarshal(text, &manifest) != nil {
		t.Fatalf("no manifest at the top: %v", err)
	}
	if manifest.Key != "" {
		t.Error("the manifest still has its key")
	}
	if _, err := fs.Stat(archive, manifest.Background.Worker); err != nil {
		t.Errorf("the worker is missing: %v", err)
	}
}

func TestTheBinaryUnpacksAsAProgram(t *testing.T) {
	files, err := collect("x", fstest.MapFS{"docs/a.md": {Data: []byte("text")}}, "docs")
	if err != nil {
		t.Fatal(err)
	}
	files["x/errand"] = file(0o755, []byte("code"))
	data, err := tarGz(files)
	if err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(plain)
	for _, want := range []string{"x/ 755 ", "x/docs/ 755 ", "x/docs/a.md 644 text", "x/errand 755 code"} {
		header, err := archive.Next()
		if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(archive)
		if got := fmt.Sprintf("%s %o %s", header.Name, header.Mode, content); got != want || header.ModTime.UTC().Year() != 2000 {
			t.Errorf("unpacked %q of %v, want %q", got, header.ModTime, want)
		}
	}
}
