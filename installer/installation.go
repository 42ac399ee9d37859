package installer

import "path/filepath"

// An Installation is errand's files under one home folder.
type Installation struct {
	System
	dir string
}

// At returns the installation in a home folder, given by its absolute path.
func (s System) At(home string) Installation { return Installation{System: s, dir: home} }

// Extension is the folder of the unpacked extension.
func (in Installation) Extension() string { return filepath.Join(in.dir, "extension") }

// Binary is the copy of errand that registered browsers start.
func (in Installation) Binary() string {
	if in.os == "windows" {
		return filepath.Join(in.dir, "bin", "errand.exe")
	}
	return filepath.Join(in.dir, "bin", "errand")
}
