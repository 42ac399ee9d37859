package rig

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"errand/internal/atomicfile"
)

// Binary returns the path of errand, built once, with the race detector if the tests have it.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	if scratch == "" {
		return "", fmt.Errorf("this package's TestMain must call rig.Main")
	}
	if err := touchSources(); err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "errand")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	// go build links nothing if its output is up to date, so each package starts from the last one's.
	kept := filepath.Join(Root(), "bin", fmt.Sprint("e2e-race-", race))
	last, err := os.ReadFile(kept)
	if err == nil {
		if err := os.WriteFile(path, last, 0o755); err != nil {
			return "", err
		}
	}
	// Watching every pixel of every screenshot would be most of the host's work, so the
	// detector leaves out the standard library's image packages. It leaves out the PDF reader's
	// WebAssembly compiler too, which would take ten times as long.
	cmd := exec.Command("go", "build", fmt.Sprint("-race=", race), "-gcflags=image/...=-race=false",
		"-gcflags=github.com/tetratelabs/...=-race=false -dwarf=false",
		"-buildvcs=false", "-ldflags=-w -X errand/internal/timeout.folder="+timeouts, "-o", path, "./host/cmd/errand")
	cmd.Dir = Root()
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building errand: %w\n%s", err, out)
	}
	built, err := os.ReadFile(path)
	if err != nil || bytes.Equal(built, last) {
		return path, err
	}
	// Packages run side by side, so the file must appear whole.
	return path, atomicfile.Write(kept, built, 0o644)
})

// touchSources lets go test see which files the binary depends on, so that it
// does not answer from its cache after one of them has changed.
func touchSources() error {
	for _, top := range []string{"agent", "extension", "host", "installer", "internal", "protocol"} {
		err := filepath.WalkDir(filepath.Join(Root(), top), func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
