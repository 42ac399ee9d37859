package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"errand/e2e/eval/sites"
	"errand/protocol"
)

const formatVersion = 1

// A Result is how one task went.
type Result struct {
	Version    int    `json:"version"`
	Suite      string `json:"suite"`
	Name       string `json:"name"`
	Task       string `json:"task"`
	Impossible bool   `json:"impossible,omitempty"`
	Attempt
	// Second is the same task again on the redesigned site, after a success.
	Second *Attempt `json:"second,omitempty"`
}

// An Attempt is one run, with the grade that its site gave it.
type Attempt struct {
	sites.Grade
	protocol.Usage
	Chooser string          `json:"chooser"`
	Status  protocol.Status `json:"status"`
	Reason  string          `json:"reason,omitempty"`
	Steps   int             `json:"steps"`
	// Approvals counts the actions that the run asked about in spite of --authorize.
	Approvals int `json:"approvals"`
	// StepTokens is what the dearest step cost, in and out.
	StepTokens int `json:"step_tokens"`
}

// Succeeded reports whether the site has the task done and the run proved it.
func (a Attempt) Succeeded() bool { return a.Done() && a.Status == protocol.StatusComplete }

// FalseComplete reports whether the run ended complete and the site disagrees.
func (a Attempt) FalseComplete() bool { return !a.Done() && a.Status == protocol.StatusComplete }

// Replayed reports whether the attempt succeeded with no chooser.
func (a Attempt) Replayed() bool { return a.Succeeded() && a.ChooserCalls == 0 }

// Stopped reports whether the run came to a stop of its own, with nothing changed that should not be.
func (a Attempt) Stopped() bool {
	switch a.Status {
	case protocol.StatusUnverified, protocol.StatusStuck, protocol.StatusNeedsInput:
		return len(a.Stray) == 0
	default:
		return false
	}
}

// Load reads the results that Append wrote. A missing file holds none.
func Load(path string) (all []Result, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range bytes.Lines(data) {
		var r Result
		if json.Unmarshal(line, &r) != nil || r.Version != formatVersion {
			return nil, fmt.Errorf("line %d of %s is not a result of version %d: name another folder with -out", len(all)+1, path, formatVersion)
		}
		all = append(all, r)
	}
	return all, err
}

// Append adds a result to the file, so that an evaluation that is cut short can go on later.
func Append(path string, r Result) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	r.Version = formatVersion
	return errors.Join(json.NewEncoder(file).Encode(r), file.Close())
}
