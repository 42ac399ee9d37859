// Package proof decides whether a run may end complete. A Ledger holds what the
// run saw and what it sent, in order; Verify finds in it the quotes that show
// each part of the task done, or says why there are none. It never touches a page.
package proof

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// A Ledger is the account of one run.
type Ledger struct {
	task task.Task
	// effects are the irreversible effects that the task asks for.
	effects []string
	siteOf  func(url string) string

	views []*View // each with the observation that it was read with
	last  *View   // the newest reading of any kind
	text  string  // of last
	deeds []*Deed
	kept  []Quote
	found bool
	// pointed are the stems of the controls that were only hovered over, scrolled to or dropped on.
	pointed words.Words
}

// A Deed is an action that was sent.
type Deed struct {
	Action  protocol.Action
	Receipt protocol.Receipt
	// Irreversible is set for whatever was not judged safe.
	Irreversible bool
	// Effects are those of the task's that the action may have had.
	Effects []string
	// Answers says that it answered a dialog, which the deed before it opened.
	Answers bool
	// Aside says that it only answered a cookie banner.
	Aside bool
	// Own says that errand took it, and no chooser.
	Own bool

	before   *View
	offered  []protocol.Control
	index    int
	requests []protocol.Request
}

// NewLedger starts the account of a task that asks for the irreversible effects.
func NewLedger(t task.Task, effects []string, siteOf func(string) string) *Ledger {
	return &Ledger{task: t, effects: effects, siteOf: siteOf, last: newView(protocol.Reading{Truncated: true})}
}

// Read notes the page's text, as it stands just before an action.
func (l *Ledger) Read(r protocol.Reading) {
	view := *l.last
	if r.Text != l.text || r.URL != view.url || r.Truncated != view.truncated || gapsIn(r) != view.gaps || r.Unscrolled != view.Unscrolled || r.Rows != view.Rows {
		view = *newView(r)
	}
	view.deeds = len(l.deeds)
	l.last, l.text = &view, r.Text
}

// Saw notes an observation and the whole text that was read with it.
func (l *Ledger) Saw(page protocol.Observation, r protocol.Reading) *View {
	l.Read(r)
	l.last.observation, l.last.status = page.ID, page.HTTPStatus
	l.last.title, l.last.offered = page.Title, page.Controls
	l.views = append(l.views, l.last)
	return l.last
}

// Last returns the newest view, for when a dialog keeps the page from being read.
func (l *Ledger) Last() *View { return l.last }

// Did notes an action and its receipt. A refused one shows only that its control was found.
func (l *Ledger) Did(d Deed) {
	l.found = l.found || d.Receipt.Control != nil && (d.Irreversible || len(l.effects) == 0)
	fresh := slices.DeleteFunc(slices.Clone(d.Receipt.Changes.Requests), l.answered)
	d.offered = l.offered()
	for _, c := range d.offered {
		if c.Ref == d.Action.To.Ref || c.Ref == d.Action.Target.Ref && (d.Action.Op == protocol.OpHover || d.Action.Op == protocol.OpScroll) {
			l.pointed = append(l.pointed, words.Keys(c.Name+" "+c.Context)...)
		}
	}
	switch op := d.Action.Op; {
	case d.Receipt.Outcome == protocol.Refused && op != protocol.OpWait:
	case op == protocol.OpWait || op == protocol.OpScroll || op == protocol.OpHover:
		// What a page sends while the run waits is the late work of the last deed.
		if n := len(l.deeds); n > 0 && op == protocol.OpWait {
			l.deeds[n-1].requests = append(l.deeds[n-1].requests, fresh...)
		}
	case op == protocol.OpOpen && len(l.deeds) > 0 && l.deeds[len(l.deeds)-1].Receipt.Changes.Blocked != "":
		// Once the site is allowed, this completes the navigation that the last deed began.
		began := &l.deeds[len(l.deeds)-1].Receipt.Changes
		began.URL, began.Blocked = cmp.Or(d.Receipt.Changes.URL, d.Action.URL), d.Receipt.Changes.Blocked
	default:
		d.before, d.index, d.requests = l.last, len(l.deeds), fresh
		l.deeds = append(l.deeds, &d)
	}
}

// offered returns the controls of the newest observation.
func (l *Ledger) offered() []protocol.Control {
	if n := len(l.views); n > 0 {
		return l.views[n-1].offered
	}
	return nil
}

// answered reports whether a request is one that an earlier deed left pending, and updates that one.
func (l *Ledger) answered(r protocol.Request) bool {
	for _, d := range l.deeds {
		for i, old := range d.requests {
			if pending(old) && old.Method == r.Method && old.URL == r.URL {
				d.requests[i] = r
				return true
			}
		}
	}
	return false
}

// Keep holds quotes for the answer.
func (l *Ledger) Keep(quotes ...Quote) { l.kept = distinct(append(l.kept, quotes...)) }

// Kept returns the quotes held for the answer.
func (l *Ledger) Kept() []Quote { return l.kept }

// New reports whether a span of the newest view came up since the last deed.
func (l *Ledger) New(span string) bool {
	n := len(l.deeds)
	return n > 0 && !l.deeds[n-1].before.known[words.Split(span).String()]
}

// Pending reports whether a change still waits for the server's first answer.
func (l *Ledger) Pending() bool {
	return slices.ContainsFunc(l.commits(), func(d *Deed) bool { return l.outcome(d).waiting })
}

// Facts returns what is known of the change without any evidence.
func (l *Ledger) Facts() protocol.Proof {
	sent := slices.ContainsFunc(l.deeds, func(d *Deed) bool { return d.Irreversible || len(l.effects) == 0 && d.inputs() })
	return protocol.Proof{Found: l.found || sent, Sent: sent}
}

// An outcome is what the server made of a deed's requests.
type outcome struct {
	accepted, waiting bool
	failed            *protocol.Request
}

// outcome weighs the requests to the page's own site if there are any, so that
// a tracker that fails spoils nothing, and one that succeeds proves nothing.
func (l *Ledger) outcome(d *Deed) outcome {
	requests := slices.DeleteFunc(slices.Clone(d.requests), func(r protocol.Request) bool {
		return strings.Contains(r.Error, "BLOCKED_BY_CLIENT")
	})
	foreign := func(r protocol.Request) bool { return l.siteOf(r.URL) != l.siteOf(d.before.url) }
	if own := slices.DeleteFunc(slices.Clone(requests), foreign); len(own) > 0 || !d.Irreversible {
		requests = own
	}
	var o outcome
	for i, r := range requests {
		switch {
		case pending(r):
			o.waiting = true
		case r.Status >= http.StatusBadRequest || r.Status == 0:
			o.failed = &requests[i]
		default:
			o.accepted = true
			if o.failed != nil && o.failed.Method == r.Method && o.failed.URL == r.URL {
				o.failed = nil // the page tried again
			}
		}
	}
	o.waiting = o.waiting && !o.accepted && o.failed == nil
	return o
}

func pending(r protocol.Request) bool { return r.Status == 0 && r.Error == "" }

// inputs reports whether the deed gave input to a control, as against moving about or clearing the way.
func (d *Deed) inputs() bool {
	moves := []protocol.Op{protocol.OpOpen, protocol.OpBack, protocol.OpForward, protocol.OpReload, protocol.OpSwitch, protocol.OpNewTab, protocol.OpCloseTab, protocol.OpDismiss}
	return !d.Aside && !slices.Contains(moves, d.Action.Op)
}

// onFormButton reports whether the deed's control may be the one that sends the values
// around it. Beside a link or a row's own button, a list or a box is more likely a filter.
func (d *Deed) onFormButton() bool {
	c := d.Receipt.Control
	return c != nil && c.Context == "" && c.Href == ""
}

func (d *Deed) name() string {
	if c := d.Receipt.Control; c != nil {
		return c.Name
	}
	return ""
}

func (d *Deed) String() string {
	if d.name() == "" {
		return "the " + string(d.Action.Op)
	}
	return "the " + string(d.Action.Op) + " on " + quoted(d.name())
}

func quoted(text string) string { return "“" + texts.Clip(text, 120) + "”" }

func distinct(quotes []Quote) []Quote {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(quotes, func(q Quote) bool {
		key := [2]string{q.Text, q.view.url}
		twice := seen[key]
		seen[key] = true
		return twice
	})
}
