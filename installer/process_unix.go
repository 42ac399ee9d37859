//go:build unix

package installer

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// detach keeps the command running when the terminal closes or takes a Ctrl-C.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func inherit(cmd *exec.Cmd, files ...*os.File) error {
	cmd.ExtraFiles = append(cmd.ExtraFiles, files...)
	return nil
}

// pipeFlags has nothing to say: the browser expects its pipe at descriptors 3 and 4.
func pipeFlags(_, _ *os.File) []string { return nil }

func quit(pid int) error { return syscall.Kill(pid, syscall.SIGTERM) }

func kill(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) }

// awaitHelpers gives the browser's other processes a moment to finish writing to its
// profile. The moment is short, because those that have ended count until they are reaped.
func awaitHelpers(pid int) {
	for end := time.Now().Add(300 * time.Millisecond); time.Now().Before(end) && syscall.Kill(-pid, 0) == nil; {
		time.Sleep(10 * time.Millisecond)
	}
}

// inUse reports whether a browser is running with a data folder. It keeps a link there to "HOST-PID".
func inUse(dataDir string) bool {
	owner, err := os.Readlink(filepath.Join(dataDir, "SingletonLock"))
	if err != nil {
		return false
	}
	pid, _ := strconv.Atoi(owner[strings.LastIndexByte(owner, '-')+1:])
	return pid > 0 && syscall.Kill(pid, 0) == nil
}
