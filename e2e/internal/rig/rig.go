// Package rig runs the real product for end-to-end tests: the errand binary,
// its extension and its host in a real Chromium, with a home of their own.
//
// A test package calls Main from its TestMain. A test then takes a session of
// the package's shared browser with Shared, or a browser to itself with Start,
// serves its pages from a Site, and grades by what the Site received.
package rig

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Patience bounds every wait. It is generous because a busy machine is not a failure.
const Patience = 60 * time.Second

// scratch holds the binary and every home. Main makes it and removes it.
var scratch string

// Main runs a package's tests, then stops the shared browser and exits.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "errand-e2e-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	if err := stopShared(); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL: the shared browser:", err)
		code = 1
	}
	os.RemoveAll(scratch)
	os.Exit(code)
}

// Root returns the repository's folder.
func Root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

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
	cmd := exec.Command("go", "build", fmt.Sprint("-race=", race), "-buildvcs=false", "-ldflags=-w", "-o", path, "./host/cmd/errand")
	cmd.Dir = Root()
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building errand: %w\n%s", err, out)
	}
	return path, nil
})

// touchSources lets go test see which files the binary depends on, so that it
// does not answer from its cache after one of them has changed.
func touchSources() error {
	for _, top := range []string{"agent", "extension", "host", "installer", "protocol"} {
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

// NodeModule returns the folder of a test-only npm package, or fails with what to install.
func NodeModule(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(Root(), "node_modules", filepath.FromSlash(name))
	_, missing := os.Stat(dir)
	if _, noNode := exec.LookPath("node"); missing != nil || noNode != nil {
		t.Fatalf("this test needs the npm package %s: install Node.js 20 or newer, then run `npm ci`", name)
	}
	return dir
}

// Eventually waits until the condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", Patience, what)
		}
	}
}

// cleanEnv is the environment without the developer's own errand settings, models and keychain.
func cleanEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		if strings.HasPrefix(entry, "ERRAND_CHROME=") {
			return false
		}
		return slices.ContainsFunc([]string{"ERRAND_", "GEMINI_", "GOOGLE_", "OPENAI_", "DBUS_SESSION_"},
			func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
}
