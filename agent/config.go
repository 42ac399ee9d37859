package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"errand/agent/internal/choice"
	"errand/agent/internal/extract"
	"errand/agent/model"
	"errand/agent/record"
	"errand/agent/routine"
	"errand/internal/hosted"
	"errand/protocol"
)

// Limits on what a run is given.
const (
	MaxTask     = 4000     // characters in a task or an answer
	MaxSchema   = 32 << 10 // bytes in a schema
	MaxControls = 200      // controls offered in one step
)

// A Config is a task and all that its run may use. Only Task is required.
type Config struct {
	// ID names the run. It comes from record.NewID, and is made if it is empty.
	ID   string
	Task string
	// Start is opened first. Without it the run begins on the current tab.
	Start string
	// Model chooses the steps. Without one, the built-in chooser does.
	Model model.Model
	// Judge helps the rules to judge each action, and Verifier decides whether the
	// task is done. Each is Model if it is nil. With no model, rules stand alone.
	Judge, Verifier model.Model

	// Authorize lets through the irreversible actions that the task asks for.
	Authorize bool
	// ReadOnly lets nothing be sent that changes state, and nothing can approve it. A run that needs to ends blocked.
	ReadOnly bool
	// StepChoices lists in every step the controls that were offered.
	StepChoices bool
	// Schema is a JSON Schema for the data that the run should return.
	Schema json.RawMessage
	// Files are the absolute paths that the person named. No other is read or uploaded, but for those that the run downloads.
	Files []string
	// Secrets may be typed by name. Their values never reach the run.
	Secrets []Secret
	// Controls is the most controls to offer in a step; zero is the browser's default.
	Controls int
	Budget   Budget

	// Sites is the browser's policy. Without it, no further site can be allowed.
	Sites Sites
	// Ask puts run.Pause to the person and blocks until they answer or the
	// context ends, which it does when the pause expires. Without Ask, a pause
	// ends the run with its status.
	Ask func(context.Context, protocol.Run) (Answer, error)
	// Progress gets a copy of the run when it starts, when it turns to something,
	// after each step and when it goes on after a pause. It must not block.
	Progress func(protocol.Run)

	// Records is where the run is recorded. If it is empty, nothing is.
	Records record.Dir
	// Routines is the folder where a complete run is remembered, and where the
	// same task is looked up. If it is empty, neither happens.
	Routines routine.Dir
	// Routine names a routine to replay, with Values in place of its own. It
	// supplies Task, and Start if that is empty; see WithRoutine.
	Routine string
	Values  map[string]string
	// Fresh decides every step anew, even if the task is remembered.
	Fresh bool

	// host comes with the browser, if that is errand's own.
	host hosted.Options
	// waits replace defaultWaits in tests.
	waits choice.Waits
}

var defaultWaits = choice.Waits{BuiltIn: 1.5, Routine: 2, Model: 5, Server: 5}

// A Secret is the name of a stored value, and the origin that it may be typed into.
type Secret struct{ Name, Origin string }

// Sites says which sites a run may be allowed, and takes the person's consent.
type Sites interface {
	// Of returns the site of an address.
	Of(url string) string
	// Forbidden returns an error if no consent can open the address.
	Forbidden(url string) error
	// Allow lets the browser visit the address's site for the rest of the run.
	Allow(url string)
}

// An Answer is the person's reply to a pause. The zero Answer denies, which ends the run.
type Answer struct {
	// Yes approves, or resumes.
	Yes bool
	// Value is the value or code that was asked for.
	Value string
}

// A Budget bounds a run. A zero field takes its default.
type Budget struct {
	Steps  int           // 100
	Time   time.Duration // 10 minutes, not counting pauses
	Tokens int           // 400,000, in and out
	Pause  time.Duration // 15 minutes for each answer; an approval expires with it
}

func (b Budget) withDefaults() Budget {
	return Budget{
		Steps:  cmp.Or(b.Steps, 100),
		Time:   cmp.Or(b.Time, 10*time.Minute),
		Tokens: cmp.Or(b.Tokens, 400_000),
		Pause:  cmp.Or(b.Pause, 15*time.Minute),
	}
}

// Check returns an error with protocol.ReasonInvalid if no run can start from c.
func (c Config) Check() error {
	invalid := protocol.ReasonInvalid.Errorf
	switch b := c.Budget; {
	case strings.TrimSpace(c.Task) == "" && c.Routine == "":
		return invalid("the task is empty; say what to do")
	case utf8.RuneCountInString(c.Task) > MaxTask:
		return invalid("the task is longer than %d characters; shorten it or split it", MaxTask)
	case c.ReadOnly && c.Authorize:
		return invalid("a run that may only look has nothing to authorize; leave out one of the two")
	case len(c.Schema) > MaxSchema:
		return invalid("the schema is larger than %d KiB", MaxSchema>>10)
	case c.Controls < 0 || c.Controls > MaxControls:
		return invalid("the limit on controls must be between 1 and %d", MaxControls)
	case b.Steps < 0 || b.Time < 0 || b.Tokens < 0 || b.Pause < 0:
		return invalid("a budget cannot be negative")
	case c.Schema != nil:
		if _, err := extract.Parse(c.Schema); err != nil {
			return invalid("%v", err)
		}
	}
	return nil
}

func (c Config) siteOf(address string) string {
	if c.Sites != nil {
		return c.Sites.Of(address)
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Hostname()
}
