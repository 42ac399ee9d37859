// Package lesson holds what a person did while errand recorded them. The host
// writes a lesson, and the agent makes a routine of it. It is never stored, since it holds passwords.
package lesson

import (
	"slices"
	"time"

	"errand/internal/seq"
	"errand/protocol"
)

// The two things that a person can point at. Each is a step of a lesson, and no action.
const (
	OpProof protocol.Op = "proof" // words that prove that it worked
	OpValue protocol.Op = "value" // a value that they want
)

// Limits on a lesson.
const (
	MostSteps = 200
	// mostPagesBetween is how many readings are kept between two steps, and mostText how many bytes in all.
	mostPagesBetween = 12
	mostText         = 32 << 20
)

// A Lesson is a recording.
type Lesson struct {
	Start string
	// Tab is the one that it began in.
	Tab   protocol.TabID
	Steps []Step
	Pages []Page
	// Stored are the person's secrets, so that one which they type again is known by its name.
	Stored []Secret
	// Cautions say what the recording may have missed.
	Cautions []string
	// Ended says that nothing more will be added.
	Ended bool

	lastID, text int
}

// A Secret is a password, or a card's number or code, with the only origin that may get it.
type Secret struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
	Value  string `json:"-"`
}

// A Step is one thing that the person did. Its action has no targets, and its Tab is where it was done.
type Step struct {
	ID int
	At time.Time
	protocol.Action
	// Control is nil if the input went to nothing that errand offers. Onto is where a drag ended.
	Control, Onto *Control
	// Page is the tab's address, and Origin that of the frame.
	Page, Origin string

	// Before is what a field of several lines held before a fill. Concealed says that Text is a password or the like.
	Before    string
	Concealed bool
	// Line is the one that pointed-at Text stands in, and Above the line before it.
	Line, Above string
	// Tentative says that it is yet to be seen whether the page takes the input for anything.
	Tentative bool
	// Dialog is the message that an accept or a dismiss answered.
	Dialog string

	// Wrote says that a request followed which may change state, and ToOwnSite that one went to the site of Page at once.
	Wrote, ToOwnSite bool
	// Led is the address that the tab came to after it. Opened is a tab that it opened.
	Led    string
	Opened protocol.TabID
	// Download is the browser's number for one that it began, and Saved the file, once that is whole.
	Download int
	Saved    string
}

// Points reports whether the person only pointed at words.
func (s Step) Points() bool { return s.Op == OpProof || s.Op == OpValue }

// A Control is one that the person used.
type Control struct {
	// Locator has all of the control's context. Twins are the contexts of those with
	// its role and name, in the page's order, and Place is its own index among them.
	Locator protocol.Locator
	Twins   []string
	Place   int
	// Node is the same for two uses of one element.
	Node string
	Kind protocol.Kind
	// InRow says that it stands in a row of a list or a table, other than a menu.
	InRow        bool
	Autocomplete string
	// Passwords counts the password fields of its form.
	Passwords int
	// Shown is the text around it as it was used. A quick person may leave a page before errand has read it.
	Shown string
}

func (c *Control) is(other *Control) bool { return c != nil && other != nil && c.Node == other.Node }

// A Page is a reading of a tab, made between the person's steps.
type Page struct {
	At time.Time
	protocol.Observation
	// Whole is all of its text.
	Whole string
}

// Add appends a step, and takes into it those that only led up to it.
func (l *Lesson) Add(s Step) {
	l.dropIdleClick()
	for last := l.last(); last != nil && s.absorbs(*last); last = l.last() {
		if last.Op == protocol.OpFill {
			s.Before, s.Concealed = last.Before, s.Concealed || last.Concealed
		}
		if last.Control != nil {
			s.Control = last.Control // as it was before any of it
		}
		l.Steps = l.Steps[:len(l.Steps)-1]
	}
	l.lastID++
	s.ID = l.lastID
	l.Steps = append(l.Steps, s)
}

func (s Step) absorbs(last Step) bool {
	switch s.Op {
	case protocol.OpFill, protocol.OpSelect:
		return s.Control.is(last.Control) && (last.Op == s.Op || last.Op == protocol.OpClick)
	case protocol.OpUpload:
		// The press that opened the file chooser is where a replay has to upload, unless the input is on show.
		return last.Op == protocol.OpClick && last.Control != nil && (s.Control == nil || s.Control.is(last.Control))
	}
	return false
}

// dropIdleClick forgets a last click that went to no control and did nothing that could be seen.
func (l *Lesson) dropIdleClick() {
	if s := l.last(); s != nil && s.Op == protocol.OpClick && s.Control == nil && !s.Wrote && s.Led == "" && s.Opened == 0 && s.Download == 0 {
		l.Steps = l.Steps[:len(l.Steps)-1]
	}
}

// End ends the lesson.
func (l *Lesson) End() {
	l.dropIdleClick()
	l.Ended = true
}

// Undo takes back the last step, if it was tentative, or a press of the pointer that turned out not to be a click.
func (l *Lesson) Undo() {
	clicks := []protocol.Op{protocol.OpClick, protocol.OpCheck, protocol.OpUncheck}
	if s := l.last(); s != nil && (s.Tentative || slices.Contains(clicks, s.Op) && !s.Wrote) {
		l.Steps = l.Steps[:len(l.Steps)-1]
	}
}

// Confirm makes the last step one that counts.
func (l *Lesson) Confirm() {
	if s := l.last(); s != nil {
		s.Tentative = false
	}
}

// Double makes one double click of the last two clicks, if they were on one control.
func (l *Lesson) Double() {
	if n := len(l.Steps); n > 1 {
		first, second := l.Steps[n-2], l.Steps[n-1]
		if first.Op == protocol.OpClick && second.Op == protocol.OpClick && first.Control.is(second.Control) && !first.Wrote && first.Led == "" {
			second.Count, second.Control = 2, first.Control
			l.Steps = append(l.Steps[:n-2], second)
		}
	}
}

// Remove takes a step out.
func (l *Lesson) Remove(id int) {
	l.Steps = slices.DeleteFunc(l.Steps, func(s Step) bool { return s.ID == id })
}

func (l *Lesson) last() *Step {
	if len(l.Steps) == 0 {
		return nil
	}
	return &l.Steps[len(l.Steps)-1]
}

// LastAction returns the last step that was no pointing, or nil.
func (l *Lesson) LastAction() *Step {
	for i, s := range slices.Backward(l.Steps) {
		if !s.Points() {
			return &l.Steps[i]
		}
	}
	return nil
}

// Within returns the last action if it was no longer ago than a limit, and otherwise nil.
func (l *Lesson) Within(limit time.Duration) *Step {
	if s := l.LastAction(); s != nil && time.Since(s.At) < limit {
		return s
	}
	return nil
}

// Read appends a reading. Of many between two steps it keeps the first ones, which have the passing messages, and the latest.
func (l *Lesson) Read(p Page) {
	var since time.Time
	if s := l.last(); s != nil {
		since = s.At
	}
	if n := len(l.Pages); n > 0 && l.Pages[n-1].At.After(since) {
		last := l.Pages[n-1]
		same := last.Tab == p.Tab && last.URL == p.URL && last.Whole == p.Whole
		if same || seq.Count(l.Pages, func(p Page) bool { return p.At.After(since) }) >= mostPagesBetween {
			l.Pages, l.text = l.Pages[:n-1], l.text-len(last.Whole)
		}
	}
	l.Pages, l.text = append(l.Pages, p), l.text+len(p.Whole)
	for l.text > mostText {
		l.text -= len(l.Pages[0].Whole)
		l.Pages = slices.Delete(l.Pages, 0, 1)
	}
}

// Caution notes, once, something that the recording may have missed.
func (l *Lesson) Caution(text string) {
	if !slices.Contains(l.Cautions, text) {
		l.Cautions = append(l.Cautions, text)
	}
}

// Clone returns a copy that stays as it is while the lesson goes on, without a step that may yet be undone.
func (l *Lesson) Clone() Lesson {
	c := *l
	c.Steps, c.Pages, c.Cautions = slices.Clone(l.Steps), slices.Clone(l.Pages), slices.Clone(l.Cautions)
	if s := c.last(); s != nil && s.Tentative && !c.Ended {
		c.Steps = c.Steps[:len(c.Steps)-1]
	}
	return c
}
