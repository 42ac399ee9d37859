// Package record reads what each run did: a folder for each run, with a log
// that is only ever appended to, one JSON value a line, and the steps' pictures.
// A log is readable whenever its writer was killed.
package record

import (
	"crypto/rand"
	"strings"
	"time"

	"errand/agent/internal/journal"
	"errand/protocol"
)

// A Dir is the folder that holds the records.
type Dir string

// A Record is a run with what only its log holds.
type Record struct {
	// Run has every step's choices, whether or not the run was asked for them.
	Run protocol.Run
	// Scenes has one element for each of Run.Steps.
	Scenes  []Scene
	Intents []Intent
	// Questions are the run's pauses, in order.
	Questions []Question
}

// A Question is a pause as the person was shown it, without its picture.
type Question struct {
	protocol.Pause
	// Steps counts the steps that came before it. The last of them is the one that it is about.
	Steps int
	// Yes says that the run went on from it.
	Yes bool
}

// A Scene is the page as a step found it.
type Scene = journal.Scene

// An Intent says that an action that cannot be undone was about to be sent.
type Intent = journal.Intent

// NewID returns an id for a run, such as "20261225-061500-k3fa".
func NewID() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
}
