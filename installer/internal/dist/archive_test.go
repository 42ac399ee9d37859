package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"testing"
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
	data, err := tarGz([]file{{name: "x/errand", mode: 0o755, data: []byte("code")}})
	if err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	if content, _ := io.ReadAll(archive); header.Name != "x/errand" || header.Mode != 0o755 || string(content) != "code" {
		t.Errorf("unpacked %s, mode %o, holding %q", header.Name, header.Mode, content)
	}
}
