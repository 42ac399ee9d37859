package installer

import (
	"os"
	"path/filepath"
	"runtime"

	"errand/internal/versioned"
)

// An Installation is errand's files under one home folder.
type Installation struct {
	system
	dir string
}

// At returns the installation in a home folder of this computer, given by its absolute path.
func At(home string) Installation {
	// With no home folder, no browser's data folder is found, and that is reported where it matters.
	userHome, _ := os.UserHomeDir()
	return system{os: runtime.GOOS, home: userHome, getenv: os.Getenv, registry: userRegistry()}.at(home)
}

func (s system) at(home string) Installation { return Installation{system: s, dir: home} }

// Extension is the folder of the unpacked extension.
func (in Installation) Extension() string { return filepath.Join(in.dir, "extension") }

// UnpackExtension makes sure that the extension's folder is there. Once installed,
// the extension changes only with the installed binary, or the two would differ.
func (in Installation) UnpackExtension() error {
	if registered, _ := in.Registrations(); len(registered) > 0 && exists(filepath.Join(in.Extension(), "manifest.json")) {
		return nil
	}
	_, err := unpack(in.Extension())
	return err
}

// Binary is the copy of errand that registered browsers start.
func (in Installation) Binary() string {
	if in.os == "windows" {
		return filepath.Join(in.dir, "bin", "errand.exe")
	}
	return filepath.Join(in.dir, "bin", "errand")
}

const recordVersion = 1

// A record lists what Install registered, so that it can be upgraded, checked and undone.
type record struct {
	Version       int            `json:"version"`
	Registrations []Registration `json:"registrations"`
}

func (in Installation) recordFile() string { return filepath.Join(in.dir, "install.json") }

// Registrations lists the browsers that Install has registered.
func (in Installation) Registrations() ([]Registration, error) {
	format := versioned.Format{Version: recordVersion, Remedy: "delete it and run `errand install` again", Upgrade: "use the newer one, " + in.Binary()}
	var r record
	if err := format.Read(in.recordFile(), &r); err != nil {
		return nil, err
	}
	return r.Registrations, nil
}

func (in Installation) save(registrations []Registration) error {
	if len(registrations) == 0 {
		_, err := remove(in.recordFile())
		return err
	}
	return versioned.Write(in.recordFile(), record{Version: recordVersion, Registrations: registrations})
}
