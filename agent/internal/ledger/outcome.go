package ledger

import (
	"net/http"
	"slices"
	"strings"

	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// An Outcome is what the server made of a move's requests. It is zero if the move made none that count.
type Outcome struct {
	Accepted, Waiting bool
	Failed            *protocol.Request
}

// Requests returns those of a move's requests that count: the ones to the page's own site if
// there are any, so that a tracker that fails spoils nothing, and one that succeeds proves nothing.
func (l *Ledger) Requests(m *Move) []protocol.Request {
	requests := seq.Filter(m.Requests, func(r protocol.Request) bool { return !strings.Contains(r.Error, "BLOCKED_BY_CLIENT") })
	own := seq.Filter(requests, func(r protocol.Request) bool { return l.siteOf(r.URL) == l.siteOf(m.Before.URL) })
	if len(own) > 0 || !m.Risky {
		return own
	}
	return requests
}

// Outcome returns what the server made of a move.
func (l *Ledger) Outcome(m *Move) (o Outcome) {
	for _, r := range l.Requests(m) {
		switch {
		case Pending(r):
			o.Waiting = true
		case r.Status >= http.StatusBadRequest || r.Status == 0:
			o.Failed = &r
		default:
			o.Accepted = true
			if o.Failed != nil && o.Failed.Method == r.Method && o.Failed.URL == r.URL {
				o.Failed = nil // the page tried again
			}
		}
	}
	o.Waiting = o.Waiting && !o.Accepted && o.Failed == nil
	return o
}

// After returns the view that a move led to, or nil. It is the last one read
// before the run went on, since a page can take back what it said.
func (l *Ledger) After(m *Move) (led *View) {
	for _, v := range l.views {
		if v.Moves > m.Index && (led == nil || v.Moves == led.Moves) {
			led = v
		}
	}
	return led
}

// Unset returns a move whose value did not arrive as it was sent, and was neither set again nor seen to be right later. It is nil if there is none.
func (l *Ledger) Unset() *Move {
	unset, _ := seq.First(l.moves, func(m *Move) bool {
		redone := func(later *Move) bool {
			sameControl := later.Action.Target.Ref == m.Action.Target.Ref || m.Name() != "" && later.Name() == m.Name()
			return later.Action.Op == m.Action.Op && later.Receipt.Outcome == protocol.Confirmed && sameControl
		}
		seen := func(v *View) bool { return v.Moves > m.Index && slices.ContainsFunc(v.Page.Controls, m.took) }
		inDoubt := m.Of.By != ByErrand && LeavesValueInDoubt(m.Receipt)
		return inDoubt && !slices.ContainsFunc(l.moves[m.Index+1:], redone) && !slices.ContainsFunc(l.views, seen)
	})
	return unset
}

// took reports whether a control is the move's and holds its value.
func (m *Move) took(c protocol.Control) bool { return c.Ref == m.Action.Target.Ref && m.HeldBy(c) }

// HeldBy reports whether a control holds the move's value, in whatever format.
func (m *Move) HeldBy(c protocol.Control) bool {
	bare := func(text ...string) string { return strings.Join(texts.Split(strings.Join(text, " ")), "") }
	switch a := m.Action; {
	case a.Secret != "":
		return false
	case m.EditsInPlace():
		return a.Text != "" && strings.Contains(bare(c.Value), bare(a.Text))
	case a.Op == protocol.OpFill && strings.ContainsAny(a.Text+c.Value, ".,"):
		return c.Value == a.Text // 12.50 is not 1250
	case a.Op == protocol.OpFill:
		return bare(c.Value) == bare(a.Text)
	case a.Op == protocol.OpSelect:
		return bare(c.Value) == bare(a.Options...)
	default:
		return c.Is(protocol.StateChecked) == (a.Op == protocol.OpCheck)
	}
}
