// Package version names this build of errand.
package version

import (
	"runtime/debug"

	"errand/extension"
)

// String returns the release, which is the extension's, and the commit if the
// Go toolchain recorded one.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return extension.Version() + "+" + setting.Value[:min(len(setting.Value), 7)]
			}
		}
	}
	return extension.Version()
}
