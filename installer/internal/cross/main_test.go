package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestACallThatOneSystemLacksIsFoundForThatSystem(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":  {Data: []byte("module example\n")},
		"stop.go": {Data: []byte("package example\nimport \"syscall\"\nfunc stop() error { return syscall.Kill(1, 0) }\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := check(dir, "darwin/arm64"); err != nil {
		t.Error(err)
	}
	if err := check(dir, "windows/amd64"); err == nil || !strings.Contains(err.Error(), "undefined: syscall.Kill") {
		t.Errorf("for Windows, got %v", err)
	}
}
