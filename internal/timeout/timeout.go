// Package timeout lets a browser test shorten a wait that it expects to run out.
// Only a binary that the tests have linked has the switch.
package timeout

import (
	"os"
	"path/filepath"
	"time"
)

// A Name is one wait.
type Name string

// The waits that can be shortened.
const (
	Command  Name = "command"  // for a page to answer one command
	Write    Name = "write"    // for the answer to a request that changes state
	Wait     Name = "wait"     // of a wait action, and so each wait of a run
	Document Name = "document" // for a document to be read
)

// folder is set by the linker alone, to a folder in ERRAND_HOME. A file there is named for a wait, and holds its length.
var folder string

// Of returns how long a wait that begins now may last.
func Of(name Name, usual time.Duration) time.Duration {
	if folder == "" {
		return usual
	}
	text, _ := os.ReadFile(filepath.Join(os.Getenv("ERRAND_HOME"), folder, string(name)))
	if short, err := time.ParseDuration(string(text)); err == nil {
		return min(short, usual)
	}
	return usual
}
