// Package record keeps what each run did: a folder for each run, with a log
// that is only ever appended to, one JSON value a line, and the steps' pictures.
// A log is readable whenever its writer was killed.
package record

import (
	"crypto/rand"
	"path/filepath"
	"strings"
	"time"

	"errand/protocol"
)

// Version is the format of the logs that this package writes and the newest that it reads.
const Version = 1

const logName = "run.jsonl"

// A Dir is the folder that holds the records.
type Dir string

// A Record is a run with what only its log holds.
type Record struct {
	// Run has every step's choices, whether or not the run was asked for them.
	Run protocol.Run
	// Scenes has one element for each of Run.Steps.
	Scenes  []Scene
	Intents []Intent
}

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

// An entry is one line of a log. The first has Version and State.
type entry struct {
	Version int `json:"version,omitempty"`
	// State is the run without its steps. The last one stands.
	State  *protocol.Run  `json:"state,omitempty"`
	Step   *protocol.Step `json:"step,omitempty"`
	Scene  *Scene         `json:"scene,omitempty"`
	Intent *Intent        `json:"intent,omitempty"`
}

// NewID returns an id for a run, such as "20261225-061500-k3fa".
func NewID() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
}

// folder returns where a run is kept. An id can never name a path outside d.
func (d Dir) folder(id string) (string, error) {
	foreign := func(r rune) bool { return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }
	if id == "" || len(id) > 64 || strings.ContainsFunc(id, foreign) {
		return "", protocol.ReasonNotFound.Errorf("%.80q is not a run's id; `errand runs` lists them", id)
	}
	return filepath.Join(string(d), id), nil
}
