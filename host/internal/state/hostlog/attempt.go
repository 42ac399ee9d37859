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

// An Attempt is the last stage that one host recorded.
type Attempt struct {
	Stage Stage
	Error string
}

// Attempts returns those of the hosts that reached a stage since a time, by process id.
func Attempts(dir home.Dir, since time.Time) map[int]Attempt {
	data, _ := os.ReadFile(dir.Log()) // with no log, no host was started
	attempts := map[int]Attempt{}
	for line := range bytes.Lines(data) {
		var entry struct {
			Attempt
			PID  int
			Time time.Time
		}
		if json.Unmarshal(line, &entry) == nil && entry.Stage != "" && !entry.Time.Before(since) {
			attempts[entry.PID] = entry.Attempt
		}
	}
	return attempts
}
