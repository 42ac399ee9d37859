// Package version names this build of errand.
package version

import (
	"runtime/debug"
	"strings"
)

// release is set by the linker when an archive is built.
var release string

// String returns the release, or else what the Go toolchain recorded of the source.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
