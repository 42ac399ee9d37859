package installer

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach keeps the command running when the console closes or takes a Ctrl-C.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

func inherit(cmd *exec.Cmd, files ...*os.File) error {
	for _, f := range files {
		if err := windows.SetHandleInformation(windows.Handle(f.Fd()), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
		cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, syscall.Handle(f.Fd()))
	}
	return nil
}

// pipeFlags tells the browser which of its inherited handles are the pipe.
func pipeFlags(in, out *os.File) []string {
	return []string{fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd())}
}

func quit(pid int) error { return exec.Command("taskkill", "/pid", strconv.Itoa(pid)).Run() }

func kill(pid int) error {
	return exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(pid)).Run()
}

// awaitHelpers has nothing to wait for: the browser's other processes are in a job that ends with it.
func awaitHelpers(int) {}

// inUse reports whether a browser is running with a data folder. It keeps a file there that goes when it ends.
func inUse(dataDir string) bool { return exists(filepath.Join(dataDir, "lockfile")) }
