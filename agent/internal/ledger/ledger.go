// Package ledger is the one log of a run. The loop appends each thing that
// happens as an event, and whatever else is known of the run's past is a view of
// those events: its steps, the pages that it read, its moves and what must be
// masked. The package establishes facts, and leaves their meaning to others.
package ledger

import (
	"reflect"
	"slices"

	"errand/agent/internal/wording"
	"errand/internal/mask"
	"errand/internal/texts"
	"errand/protocol"
)

// A Ledger is the log of one run. Nothing that its methods return is to be changed.
type Ledger struct {
	task   wording.Task
	siteOf func(url string) string
	events []Event

	// These views are read many times a step, so Append keeps them up to date.
	steps   []Step
	views   []*View
	last    *View
	files   []*View
	moves   []*Move
	private *mask.Masker
	// acting says of each address that was read whether opening it could repeat an action.
	acting map[string]bool
	// judged is what the gate has said since the last Sent.
	judged Judged
}

// New starts the log of a task.
func New(task wording.Task, siteOf func(url string) string) *Ledger {
	return &Ledger{
		task: task, siteOf: siteOf, private: mask.New("••••", task.Private...),
		last: NewView(protocol.Reading{Truncated: true}), acting: map[string]bool{},
	}
}

// Append adds an event. It is the only way to change a ledger.
func (l *Ledger) Append(event Event) {
	switch e := event.(type) {
	case Read:
		l.addView(e)
	case Opened:
		l.addFile(e)
	case *Decided:
		l.private.Add(e.Private...)
	case Judged:
		l.judged = e
	case Sent:
		e.Judged, l.judged = l.judged, Judged{}
		event = e
		if !e.Unlisted {
			l.steps = append(l.steps, e.Step)
			l.addMove(e.Step)
		}
	case Concluded:
		l.steps = append(l.steps, e.Step)
	case Interrupted:
		l.steps[e.Step].InDoubt = e.InDoubt
		for i := e.Again; i <= e.Step; i++ {
			s := &l.steps[i]
			if s.Undone = true; s.Move != nil {
				s.Move.Undone = true
			}
		}
	case Answered:
		if e.To.Need == protocol.NeedCode && e.Value != "" {
			l.private.Add(e.Value)
		} else if e.To.Need == protocol.NeedValue {
			l.steps[len(l.steps)-1].Answer = e.Value
		}
	}
	l.events = append(l.events, event)
}

func (l *Ledger) addView(e Read) {
	if e.Text == nil {
		return
	}
	view := *l.last // a page that reads the same shares its index
	if !reflect.DeepEqual(*e.Text, view.Reading) {
		view = *NewView(*e.Text)
	}
	view.acts = l.acts(view.URL)
	l.acting[view.URL] = view.acts
	view.Moves, l.last = len(l.moves), &view
	if e.Page != nil {
		view.Page, l.views = *e.Page, append(l.views, &view)
	}
}

// All returns a ledger's events of one kind, oldest first.
func All[E Event](l *Ledger) (all []E) {
	for _, event := range l.events {
		if e, ok := event.(E); ok {
			all = append(all, e)
		}
	}
	return all
}

// Steps returns the run's history.
func (l *Ledger) Steps() []Step { return l.steps }

// LastStep returns the newest step, or the zero Step.
func (l *Ledger) LastStep() Step {
	if len(l.steps) == 0 {
		return Step{}
	}
	return l.steps[len(l.steps)-1]
}

// Views returns the page's text at each observation.
func (l *Ledger) Views() []*View { return l.views }

// LastView returns the newest reading of the page's text, with an observation or without.
func (l *Ledger) LastView() *View { return l.last }

// ViewIsCurrent reports whether nothing was sent, and nobody was asked, since the page's text was last read.
func (l *Ledger) ViewIsCurrent() bool {
	for _, event := range slices.Backward(l.events) {
		switch e := event.(type) {
		case Read:
			return e.Text != nil
		case Sent, Asked:
			return false
		}
	}
	return false
}

// Noted returns the quotes that the chooser kept for its answer.
func (l *Ledger) Noted() (quotes []Quote) {
	for _, s := range l.steps {
		if s.Op == protocol.OpNote && s.Outcome == protocol.Confirmed {
			quotes = append(quotes, s.Of.Quotes...)
		}
	}
	return Distinct(quotes)
}

// Given reports whether a text came from the person: in the task, or as an answer.
func (l *Ledger) Given(text string) bool {
	inTask := texts.Mentions(l.task.Text, text) || slices.Contains(l.task.Private, text)
	return inTask || slices.ContainsFunc(All[Answered](l), func(a Answered) bool {
		wantedValue := a.To.Need == protocol.NeedValue || a.To.Need == protocol.NeedCode
		return wantedValue && a.Value != "" && texts.Mentions(a.Value, text)
	})
}

// IsPrivate reports whether a text is a password or a code that the run has met.
func (l *Ledger) IsPrivate(text string) bool { return l.private.Has(text) }

// Mask hides the passwords and codes that the run has met.
func (l *Ledger) Mask(text string) string { return l.private.Text(text) }

// MaskAll returns a copy of the lines, each masked.
func (l *Ledger) MaskAll(lines []string) []string { return mask.All(l.private, lines) }
