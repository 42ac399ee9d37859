package rig

import (
	"os/exec"
	"testing"
)

// Program returns a command that runs on a headed browser's screen.
func (e *Errand) Program(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = e.Env()
	return cmd
}

// ManageWindows starts a window manager on a headed browser's screen, until the test ends. Without one, no window has the focus.
func ManageWindows(t *testing.T, e *Errand) {
	t.Helper()
	manager := e.Program("openbox", "--sm-disable")
	if err := manager.Start(); err != nil {
		t.Fatalf("this test needs openbox and xdotool (on Debian: apt-get install openbox xdotool): %v", err)
	}
	t.Cleanup(func() {
		_ = manager.Process.Kill()
		_ = manager.Wait()
	})
	Eventually(t, "the window manager", func() bool { return e.Program("xdotool", "get_desktop").Run() == nil })
}
