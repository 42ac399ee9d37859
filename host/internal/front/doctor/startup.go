package doctor

import (
	"time"

	"errand/host/internal/state/home"
	"errand/host/internal/state/hostlog"
	"errand/installer"
)

// recent is well over the longest wait between an extension's attempts to start a host.
const recent = 30 * time.Second

// failedStartup says which leg failed for a host that a browser lately started and that never connected.
func failedStartup(dir home.Dir) (leg string, fault *installer.Fault) {
	for _, startup := range hostlog.Startups(dir, time.Now().Add(-recent)) {
		switch startup.Stage {
		case hostlog.Refused:
			return "extension", &installer.Fault{Problem: "the host refused the extension, which is of another version", Fix: startup.Error}
		case hostlog.Started:
			leg, fault = "websocket", &installer.Fault{
				Problem: "the extension starts the host, but cannot open its websocket",
				Fix:     "Let the browser reach 127.0.0.1: look at its proxy settings and flags, and at any firewall or security software.",
			}
		}
	}
	return leg, fault
}
