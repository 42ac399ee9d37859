// Package choice is the seam between the loop and whatever picks its steps: a
// model, the built-in chooser or a routine.
package choice

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"errand/agent/internal/extract"
	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/protocol"
)

// A Chooser decides one step. The loop checks the decision before it acts.
type Chooser interface {
	Name() string
	Choose(context.Context, Situation) (Decision, error)
}

// BuiltIn is the name of the chooser that needs no model, in runs and in saved routines.
const BuiltIn = "built-in"

// NewestFile stands for the name of the last file that a run got.
const NewestFile = "*"

// A Situation is all that a chooser is told.
type Situation struct {
	Task  wording.Task
	Today time.Time
	// Ledger is the run's past. It is not to be changed.
	Ledger *ledger.Ledger
	Waits  Waits

	ledger.Offer
	// Sought is the text that Page was searched for, if it holds only the matches.
	Sought string
	Tabs   []protocol.Tab
	// ReadsWhole says that OpRead is on offer, and Excerpt is what the last step read by it.
	ReadsWhole bool
	Excerpt    *Excerpt

	// Peek reads the page's one long field, in about so many bytes, if it has just one. It returns nil otherwise.
	Peek func(ctx context.Context, room int) *Excerpt

	// Passed is the bookmark that a routine has come to by passing over steps, which the history does not show.
	Passed int

	// FilePart is the part of the file at hand to show. Unreadable says why the last download is not at hand.
	FilePart   int
	Unreadable string

	// Problem says what went wrong with the last decision.
	Problem string
	// Doubted says that the last action was held back as uncertain, and may be insisted on.
	Doubted bool
	// Blind says that the model has turned a picture down, so that it may not ask for another.
	Blind bool

	// Secrets are the names that may be typed, and Files the paths that may be read and uploaded.
	Secrets, Files []string
	// Schema is what collected data must fit, and Collected counts its items so far.
	Schema    *extract.Schema
	Collected int
}

// A Decision is a chooser's pick. The ledger defines it, since it keeps each one.
type Decision = ledger.Decision

// Waits are how many seconds each kind of wait gives a page. A wait ends sooner when the page shows something new.
type Waits struct{ BuiltIn, Routine, Model, Server float64 }

// Wait returns the decision to wait.
func Wait(seconds float64) Decision {
	return Act(protocol.Action{Op: protocol.OpWait, Seconds: seconds})
}

// Act returns the decision to take one action.
func Act(a protocol.Action) Decision { return Decision{Op: a.Op, Actions: []protocol.Action{a}} }

// On returns an action on a control.
func On(op protocol.Op, c protocol.Control) protocol.Action {
	return protocol.Action{Op: op, Target: protocol.Target{Ref: c.Ref}}
}

// TakesText reports whether a control can be filled: a field, or a slider or spin button, which is set by keys.
func TakesText(c protocol.Control) bool {
	return c.Kind == protocol.KindField || c.Role == "slider" || c.Role == "spinbutton"
}

// HoldsLongText reports whether a control is a field whose text is longer than a chooser is shown of it.
func HoldsLongText(c protocol.Control) bool {
	return c.Kind == protocol.KindField && (utf8.RuneCountInString(c.Value) > ShownValue || strings.HasSuffix(c.Value, "…"))
}

// Invalidf returns an Invalid with a formatted message.
func Invalidf(format string, args ...any) error { return Invalid(fmt.Sprintf(format, args...)) }

// An Invalid is a chooser's answer that breaks the rules of the step. The loop
// names it to the chooser and asks again.
type Invalid string

func (e Invalid) Error() string { return string(e) }
