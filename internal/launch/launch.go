// Package launch tells a host its home and its name. A manifest can carry no arguments, and a browser has none of the shell's environment.
package launch

import "path/filepath"

// The variables that a launcher script sets for the host.
const (
	Home = "ERRAND_HOME"
	Name = "ERRAND_HOST_NAME"
)

const (
	// OwnHome is set, to errand's home, in the environment of errand's own browser. Some
	// browsers read one manifest for all their data folders, so it wins over what the manifest leads to.
	OwnHome = "ERRAND_OWN_HOME"
	// OwnName is what commands call errand's own browser.
	OwnName = "own"
)

// WithoutScript returns the variables that a script would set, for a program in a home's bin folder that the browser starts itself.
// On Windows a script would need cmd.exe, which a policy may forbid.
func WithoutScript(program string, getenv func(string) string) map[string]string {
	switch bin := filepath.Dir(program); {
	case getenv(OwnHome) != "":
		return map[string]string{Home: getenv(OwnHome), Name: OwnName}
	case filepath.Base(bin) == "bin" && getenv(Name) == "":
		return map[string]string{Home: filepath.Dir(bin)}
	default:
		return nil
	}
}
