// Package home says where errand keeps its state: in the folder that
// ERRAND_HOME names, or else where the system keeps an application's data.
// Everything in it is for its owner alone.
package home

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Env is the environment variable that moves all state.
const Env = "ERRAND_HOME"

// A Dir is the absolute path of errand's home. It need not exist yet.
type Dir string

// Find returns the home that the environment selects.
func Find() (Dir, error) { return find(runtime.GOOS, os.Getenv) }

func find(goos string, getenv func(string) string) (Dir, error) {
	dir := getenv(Env)
	if dir == "" {
		base := dataDir(goos, getenv)
		if base == "" {
			return "", fmt.Errorf("cannot tell where your home folder is; set %s", Env)
		}
		dir = filepath.Join(base, "errand")
	}
	abs, err := filepath.Abs(dir)
	return Dir(abs), err
}

func dataDir(goos string, getenv func(string) string) string {
	user := getenv("HOME")
	switch xdg := getenv("XDG_DATA_HOME"); {
	case goos == "windows":
		return getenv("LOCALAPPDATA")
	case goos != "darwin" && filepath.IsAbs(xdg):
		return xdg
	case user == "":
		return ""
	case goos == "darwin":
		return filepath.Join(user, "Library", "Application Support")
	default:
		return filepath.Join(user, ".local", "share")
	}
}

// Path returns a path inside the home.
func (d Dir) Path(elem ...string) string {
	return filepath.Join(string(d), filepath.Join(elem...))
}

// Make creates the home, for its owner alone.
func (d Dir) Make() error { return MakeDir(string(d)) }

// Config is the file of settings.
func (d Dir) Config() string { return d.Path("config.json") }

// Vault is the index of keys and secrets.
func (d Dir) Vault() string { return d.Path("vault.json") }

// Approvals is the file of actions that the person has approved for good.
func (d Dir) Approvals() string { return d.Path("approvals.json") }

// Consents is the file of standing consents.
func (d Dir) Consents() string { return d.Path("consents.json") }

// Hosts is the folder in which each running host announces its socket.
func (d Dir) Hosts() string { return d.Path("hosts") }

// Log is the hosts' log file.
func (d Dir) Log() string { return d.Path("logs", "host.log") }

// Runs is the folder of run records.
func (d Dir) Runs() string { return d.Path("runs") }

// Schedules is the folder of schedules.
func (d Dir) Schedules() string { return d.Path("schedules") }

// Attachments is the folder of the files that were attached to tasks in the popup.
func (d Dir) Attachments() string { return d.Path("attachments") }

// Routines is the folder of routines.
func (d Dir) Routines() string { return d.Path("routines") }

// Lists is the folder that says which rows of each list were sent.
func (d Dir) Lists() string { return d.Path("lists") }
