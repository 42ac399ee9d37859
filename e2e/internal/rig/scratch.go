package rig

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"errand/installer"
)

// sweepVariable makes a test binary the sweeper of the folder that it names.
const sweepVariable = "ERRAND_RIG_SWEEP"

// scratch holds the binary and every home.
var scratch string

// UserHome returns the HOME of the tests' browsers, which keep downloads and crash reports there.
func UserHome() string { return filepath.Join(scratch, "user") }

// makeScratch makes the folder and starts its sweeper. That is a process of its own because
// errand's browser outlives its parent, and a panic, a timeout or a Ctrl-C skips the cleanups.
func makeScratch() (finish func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if scratch, err = os.MkdirTemp("", "errand-e2e-"); err != nil {
		return nil, err
	}
	if err := os.Mkdir(UserHome(), 0o700); err != nil {
		return nil, err
	}
	sweeper := exec.Command(self)
	sweeper.Env = append(os.Environ(), sweepVariable+"="+scratch)
	sweeper.Stderr = os.Stderr
	alive, err := sweeper.StdinPipe()
	if err != nil {
		return nil, err
	}
	return func() {
		alive.Close()
		_ = sweeper.Wait() // it has said what went wrong
	}, sweeper.Start()
}

// sweep waits for the tests to end, stops the browsers that they left, and removes the folder.
func sweep(dir string) {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	_, _ = io.Copy(io.Discard, os.Stdin)
	homes, _ := filepath.Glob(filepath.Join(dir, "home-*"))
	for _, home := range homes {
		if _, err := installer.At(home).Stop(context.Background()); err != nil {
			fmt.Fprintln(os.Stderr, "stopping a browser that the tests left:", err)
		}
	}
	os.RemoveAll(dir)
}
