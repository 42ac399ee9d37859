// Package rig runs the real product for end-to-end tests: the errand binary,
// its extension and its host in a real Chromium, with a home of their own.
//
// A test package calls Main from its TestMain. A test then takes a session of
// the package's shared browser with Shared, or a browser to itself with Start,
// serves its pages from a Site, and grades by what the Site received.
package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Patience bounds every wait. It is generous because a busy machine is not a failure.
const Patience = 60 * time.Second

// Main runs a package's tests, then stops the shared browser and exits.
func Main(m *testing.M) {
	if dir := os.Getenv(sweepVariable); dir != "" {
		sweep(dir)
		os.Exit(0)
	}
	finish, err := makeScratch()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	if err := stopShared(); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL: the shared browser:", err)
		code = 1
	}
	finish()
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

// cleanEnv is the environment without the developer's own errand settings, models, keychain and folders.
func cleanEnv() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		if strings.HasPrefix(entry, "ERRAND_CHROME=") {
			return false
		}
		return slices.ContainsFunc([]string{"ERRAND_", "GEMINI_", "GOOGLE_", "OPENAI_", "DBUS_SESSION_", "XDG_"},
			func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
	return append(env, "HOME="+UserHome())
}
