package doctor

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"time"

	"errand/installer"
)

// recent is well over the longest wait between an extension's attempts to start a host.
const recent = 30 * time.Second

// lastAttempt reads the hosts' log for one that a browser lately started and that
// never got its websocket, and says which leg failed. Such a host takes no calls.
func lastAttempt(log string, now time.Time) (leg string, fault *installer.Fault) {
	data, _ := os.ReadFile(log) // with no log, no host was started
	waiting := map[int]bool{}
	refusal := ""
	for line := range bytes.Lines(data) {
		var entry struct {
			PID            int
			Time           time.Time
			Message, Error string
		}
		if json.Unmarshal(line, &entry) != nil || now.Sub(entry.Time) > recent {
			continue
		}
		switch {
		case entry.Message == "host started":
			waiting[entry.PID] = true
		case entry.Message == "websocket up":
			delete(waiting, entry.PID)
		case strings.Contains(entry.Error, " is older than "):
			refusal = entry.Error
		}
	}
	switch {
	case refusal != "":
		return "extension", &installer.Fault{Problem: "the host refused the extension, which is of another version", Fix: refusal}
	case len(waiting) > 0:
		return "websocket", &installer.Fault{
			Problem: "the extension starts the host, but cannot open its websocket",
			Fix:     "Let the browser reach 127.0.0.1: look at its proxy settings and flags, and at any firewall or security software.",
		}
	}
	return "", nil
}
