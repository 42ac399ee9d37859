// Package journal writes a run's record, which package record reads: a log that
// is only ever appended to, the steps' pictures, and the intents that are open.
package journal

import (
	"path/filepath"
	"strings"
	"time"

	"errand/protocol"
)

// Version is the format of the logs that are written, and the newest that is read.
const Version = 1

// LogName is the log's name in a run's folder.
const LogName = "run.jsonl"

// A Scene is the page as a step found it.
type Scene struct {
	Title   string           `json:"title,omitempty"`
	Text    string           `json:"text,omitempty"`
	Omitted protocol.Omitted `json:"omitted,omitzero"`
	// Withheld are the controls that recovery kept from the chooser.
	Withheld []protocol.Choice `json:"withheld,omitempty"`
	Notes    []string          `json:"notes,omitempty"`
	// Picture is the name of a JPEG file in the run's folder.
	Picture string `json:"picture,omitempty"`
}

// An Intent says that an action that cannot be undone was about to be sent.
type Intent struct {
	// Key is the same for the same action on the same control in any run.
	Key     string `json:"key"`
	Summary string `json:"summary"`
	// Step counts the steps that came before it.
	Step int       `json:"step"`
	At   time.Time `json:"at"`
}

// An Entry is one line of a log. The first has Version and State.
type Entry struct {
	Version int `json:"version,omitempty"`
	// State is the run without its steps. The last one stands.
	State  *protocol.Run  `json:"state,omitempty"`
	Step   *protocol.Step `json:"step,omitempty"`
	Scene  *Scene         `json:"scene,omitempty"`
	Intent *Intent        `json:"intent,omitempty"`
}

// Folder returns where a run is kept. An id can never name a path outside dir.
func Folder(dir, id string) (string, error) {
	foreign := func(r rune) bool { return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }
	if id == "" || len(id) > 64 || strings.ContainsFunc(id, foreign) {
		return "", protocol.ReasonNotFound.Errorf("%.80q is not a run's id; `errand runs` lists them", id)
	}
	return filepath.Join(dir, id), nil
}
