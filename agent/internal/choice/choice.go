// Package choice is the seam between the loop and whatever picks its steps: a
// model, the built-in chooser or a routine.
package choice

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
	"errand/protocol"
)

// A Chooser decides one step. The loop checks the decision before it acts.
type Chooser interface {
	Name() string
	Choose(context.Context, Situation) (Decision, error)
}

// A Situation is all that a chooser is told.
type Situation struct {
	Task  task.Task
	Today time.Time
	// Sought is the text that Page was searched for, if it holds only the matches.
	Sought string
	// Page offers its controls. Those that recovery keeps back are in Withheld.
	Page     protocol.Observation
	Withheld []protocol.Control
	// Earlier are the controls that were offered before the last action.
	Earlier []protocol.Control
	// View is the whole page's text, and Ledger the run's account. Neither is to be changed.
	View   *proof.View
	Ledger *proof.Ledger
	Tabs   []protocol.Tab
	// ReadsWhole says that OpRead is on offer, and Passage is what the last step read by it.
	ReadsWhole bool
	Passage    *Passage

	History []Past
	// Problem says what went wrong with the last decision.
	Problem string
	// Doubted says that the last action was held back as uncertain, and may be insisted on.
	Doubted bool

	// Picture shows the page with its refs marked or, if Surface is set, that control alone.
	Picture []byte
	Surface protocol.Ref
	// Blind says that the model has turned a picture down, so that it may not ask for another.
	Blind bool

	// Secrets are the names that may be typed, and Files the paths that may be uploaded.
	Secrets, Files []string
	// Schema is what collected data must fit, and Collected counts its items so far.
	Schema    json.RawMessage
	Collected int
}

// A Past is a step that was taken.
type Past struct {
	protocol.Step
	Action protocol.Action
	// Reached is how many of the task's clauses were done after it, if its chooser counts them.
	Reached int
	// Answer is the value that the person gave to it.
	Answer string
}

// A Decision is a chooser's pick.
type Decision struct {
	// Op is that of the first action, or an operation that sends nothing.
	Op protocol.Op
	// Actions are sent in order, each checked at its own moment, until one is not confirmed.
	Actions []protocol.Action
	// Located are targets that a routine found by locator, beyond those on offer.
	Located []protocol.Control
	// Insist asks the person about the action that was held back as uncertain.
	Insist bool

	// Text is what to find, the question, the answer, or the reason to look or to give up.
	Text    string
	Need    protocol.Need   // of OpAsk
	Surface protocol.Ref    // of OpLook
	Reads   protocol.Ref    // of OpRead: a control, or empty for the page
	Part    int             // of OpRead, as in Passage
	Quotes  []proof.Quote   // of OpNote, OpCollect and OpDone
	Data    json.RawMessage // of OpCollect

	Why     string
	Reached int
	// Final says that the chooser has no other step to offer if this one fails.
	Final bool
	// By names the chooser, where one stands in for another.
	By string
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

// Control returns the offered control that has the ref.
func (s Situation) Control(ref protocol.Ref) (protocol.Control, bool) {
	i := slices.IndexFunc(s.Page.Controls, func(c protocol.Control) bool { return c.Ref == ref })
	if i < 0 {
		return protocol.Control{}, false
	}
	return s.Page.Controls[i], true
}

// An Invalid is a chooser's answer that breaks the rules of the step. The loop
// names it to the chooser and asks again.
type Invalid string

func (e Invalid) Error() string { return string(e) }
