package installer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A system is a computer as one user sees it.
type system struct {
	os   string // a GOOS
	home string
	// root stands before every system-wide path, so that tests can lay out any system in a folder.
	root     string
	getenv   func(string) string
	registry registry // nil except on Windows
}

// A registry holds the default values of keys under HKEY_CURRENT_USER.
type registry interface {
	// Get returns the empty string for a key that does not exist.
	Get(key string) (string, error)
	Set(key, value string) error
	Delete(key string) error
}

// dataRoot is the folder under which browsers keep their data.
func (s system) dataRoot() (string, error) {
	if s.os == "windows" && s.getenv("LOCALAPPDATA") != "" {
		return s.getenv("LOCALAPPDATA"), nil
	}
	if dir := s.getenv("XDG_CONFIG_HOME"); s.os == "linux" && filepath.IsAbs(dir) {
		return dir, nil
	}
	switch {
	case s.home == "":
		return "", fmt.Errorf("cannot tell where your browser keeps its data, because HOME is not set: set it, or pass --user-data-dir")
	case s.os == "darwin":
		return filepath.Join(s.home, "Library", "Application Support"), nil
	case s.os == "windows":
		return filepath.Join(s.home, "AppData", "Local"), nil
	default:
		return filepath.Join(s.home, ".config"), nil
	}
}

// programRoots are the folders under which browsers are installed.
func (s system) programRoots() []string {
	switch s.os {
	case "darwin":
		return []string{filepath.Join(s.root, "/Applications"), filepath.Join(s.home, "Applications")}
	case "windows":
		return []string{s.getenv("ProgramFiles"), s.getenv("ProgramFiles(x86)"), s.getenv("LOCALAPPDATA")}
	default:
		return append(filepath.SplitList(s.getenv("PATH")), filepath.Join(s.root, "/usr/bin"), filepath.Join(s.root, "/snap/bin"))
	}
}

// isProgram reports whether path is a file that this system could run.
func (s system) isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (s.os == "windows" || info.Mode()&0o111 != 0)
}

// HasDisplay reports whether a browser could open a window.
func (in Installation) HasDisplay() bool {
	return in.os != "linux" || strings.TrimSpace(in.getenv("DISPLAY")+in.getenv("WAYLAND_DISPLAY")) != ""
}
