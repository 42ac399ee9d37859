//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func expect(t *testing.T, path, content string, mode fs.FileMode) {
	t.Helper()
	info, statErr := os.Lstat(path)
	data, err := os.ReadFile(path)
	if err := errors.Join(statErr, err); err != nil {
		t.Fatal(err)
	}
	if string(data) != content || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, data, info.Mode(), content, mode)
	}
}

func TestAFileGetsItsContentAndModeAndNothingIsLeftBeside(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "file")
	for content, mode := range map[string]fs.FileMode{"a program": 0o700, "": 0o600} {
		if err := Write(path, []byte(content), mode); err != nil {
			t.Fatal(err)
		}
		expect(t, path, content, mode)
	}
	if entries, err := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestALinkIsReplacedAndNotFollowed(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(Write(target, []byte("old"), 0o644), os.Symlink(target, link), Write(link, []byte("new"), 0o600)); err != nil {
		t.Fatal(err)
	}
	expect(t, target, "old", 0o644)
	expect(t, link, "new", 0o600)
}
