package home

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestTheHomeFollowsTheSystemUnlessItIsMoved(t *testing.T) {
	for _, c := range []struct {
		goos string
		env  map[string]string
		want string
	}{
		{"linux", map[string]string{"HOME": "/u"}, "/u/.local/share/errand"},
		{"linux", map[string]string{"HOME": "/u", "XDG_DATA_HOME": "relative"}, "/u/.local/share/errand"},
		{"darwin", map[string]string{"HOME": "/u", "XDG_DATA_HOME": "/x"}, "/u/Library/Application Support/errand"},
		{"windows", map[string]string{"HOME": "/u", "LOCALAPPDATA": "/l"}, "/l/errand"},
		{"linux", map[string]string{"HOME": "/u", Env: "state"}, "state"},
	} {
		want, _ := filepath.Abs(c.want)
		if got, err := find(c.goos, func(name string) string { return c.env[name] }); err != nil || string(got) != want {
			t.Errorf("%s with %v: got %q, %v; want %q", c.goos, c.env, got, err, want)
		}
	}
	if dir, err := find("linux", func(string) string { return "" }); err == nil {
		t.Errorf("an empty environment gave %q", dir)
	}
}

func TestWriteFileReplacesAFileWithAPrivateOne(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "state")
	if err := os.WriteFile(path, []byte("old and longer"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := WriteFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(path); string(data) != "new" || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, entries)
	}
	for _, name := range []string{dir, path} {
		if info, _ := os.Stat(name); runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}
