// Package extension holds the browser extension, so that the binary can unpack
// it. The extension relays debugger commands and tab calls for the host, and
// shows the popup.
package extension

import (
	"embed"
	"io/fs"
)

const (
	// ID is the extension's id, which the key in its manifest fixes.
	ID = "iflhnkfbbmdcdnnonbcjbhmnbedgcghh"
	// Origin is what the browser calls the extension's pages and worker.
	Origin = "chrome-extension://" + ID
	// HostName is the name that the native-messaging host is registered under.
	HostName = "errand.host"
)

//go:embed manifest.json icons popup worker
var files embed.FS

// Files is the unpacked extension.
var Files fs.FS = files
