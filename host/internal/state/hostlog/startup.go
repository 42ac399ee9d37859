package hostlog

import (
	"bytes"
	"encoding/json"
	"os"
	"time"

	"github.com/rs/zerolog"

	"errand/host/internal/state/home"
)

// A Stage is how far a host has got in starting.
type Stage string

// The stages.
const (
	Started   Stage = "started"   // by a browser
	Refused   Stage = "refused"   // it and the extension speak different protocols
	Connected Stage = "connected" // the extension opened its websocket
)

// Reached begins the line that records a stage.
func Reached(log zerolog.Logger, stage Stage) *zerolog.Event {
	return log.Info().Str("stage", string(stage))
}

// A Startup is how far one host got: the last stage that it recorded.
type Startup struct {
	Stage Stage
	Error string
}

// Startups returns those of the hosts that reached a stage since a time, by process id.
func Startups(dir home.Dir, since time.Time) map[int]Startup {
	data, _ := os.ReadFile(dir.Log()) // with no log, no host was started
	startups := map[int]Startup{}
	for line := range bytes.Lines(data) {
		var entry struct {
			Startup
			PID  int
			Time time.Time
		}
		if json.Unmarshal(line, &entry) == nil && entry.Stage != "" && !entry.Time.Before(since) {
			startups[entry.PID] = entry.Startup
		}
	}
	return startups
}
