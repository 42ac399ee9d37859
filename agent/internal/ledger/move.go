package ledger

import (
	"cmp"
	"slices"

	"errand/internal/texts"
	"errand/protocol"
)

// A Move is an action that the page got and that may have changed it, with all that came of it.
type Move struct {
	Of      *Decided
	Action  protocol.Action
	Receipt protocol.Receipt
	// Summary says in plain words what it set out to do.
	Summary string
	Judged
	// Altered says that a request of its went through that does more than read.
	Altered bool
	// Index counts the moves before it.
	Index int
	// Before is the page's text just before it, and Offered are the controls that were last observed.
	Before  *View
	Offered []protocol.Control
	// Undone says that a sign-in undid it, so that it is to be made again.
	Undone bool
	// Requests are those that it made, with the answers that came later.
	Requests []protocol.Request
}

// Name returns the name of the move's control, if it has one.
func (m *Move) Name() string {
	if c := m.Receipt.Control; c != nil {
		return c.Name
	}
	return ""
}

func (m *Move) String() string {
	if m.Name() == "" {
		return "the " + string(m.Action.Op)
	}
	return "the " + string(m.Action.Op) + " on " + texts.Quoted(m.Name())
}

// Navigates reports whether the move only went from one page or tab to another, or declined a dialog.
func (m *Move) Navigates() bool {
	return slices.Contains([]protocol.Op{
		protocol.OpOpen, protocol.OpBack, protocol.OpForward, protocol.OpReload, protocol.OpSwitch, protocol.OpNewTab, protocol.OpCloseTab, protocol.OpDismiss,
	}, m.Action.Op)
}

// EditsInPlace reports whether the move changed a part of a field's text, and kept the rest.
func (m *Move) EditsInPlace() bool { return m.Action.Append || m.Action.Replace != "" }

// Passive reports whether an operation only looks around, so that it is no move.
func Passive(op protocol.Op) bool {
	return op == protocol.OpWait || op == protocol.OpScroll || op == protocol.OpHover
}

// Pending reports whether a request has had neither an answer nor an error.
func Pending(r protocol.Request) bool { return r.Status == 0 && r.Error == "" }

// LeavesValueInDoubt reports whether a receipt leaves open what a field, list or box now holds.
// One that moved the page on, or opened a dialog, leaves no such control to read.
func LeavesValueInDoubt(r protocol.Receipt) bool {
	sets := slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpSelect, protocol.OpCheck, protocol.OpUncheck}, r.Op)
	return sets && r.Outcome == protocol.Unconfirmed && r.Changes.URL == "" && len(r.Changes.Dialogs) == 0
}

// Moves returns the run's moves, oldest first.
func (l *Ledger) Moves() []*Move { return l.moves }

// Offered returns the controls of the newest observation.
func (l *Ledger) Offered() []protocol.Control {
	if len(l.views) == 0 {
		return nil
	}
	return l.views[len(l.views)-1].Page.Controls
}

// IsNew reports whether a span has come up since the last move.
func (l *Ledger) IsNew(span string) bool {
	return len(l.moves) > 0 && !l.moves[len(l.moves)-1].Before.Has(texts.Key(span))
}

func (l *Ledger) addMove(s Step) {
	requests := slices.DeleteFunc(slices.Clone(s.Receipt.Changes.Requests), l.updateRequest)
	previous := &Move{}
	if n := len(l.moves); n > 0 {
		previous = l.moves[n-1]
	}
	switch op := s.Action.Op; {
	case op == protocol.OpWait:
		// What a page sends while the run waits is the late work of the last move.
		previous.Requests = append(previous.Requests, requests...)
	case s.Outcome == protocol.Refused, Passive(op):
	case op == protocol.OpOpen && previous.Receipt.Changes.Blocked != "":
		// Once the site is allowed, this completes the navigation that the last move began.
		began := &previous.Receipt.Changes
		began.URL, began.Blocked = cmp.Or(s.Receipt.Changes.URL, s.Action.URL), s.Receipt.Changes.Blocked
		began.Downloads = s.Receipt.Changes.Downloads
	default:
		l.moves = append(l.moves, &Move{
			Of: s.Of, Action: s.Action, Receipt: *s.Receipt, Summary: s.Summary, Judged: s.Judged, Altered: s.Altered,
			Index: len(l.moves), Before: l.last, Offered: l.Offered(), Requests: requests,
		})
		l.steps[len(l.steps)-1].Move = l.moves[len(l.moves)-1]
	}
}

// updateRequest reports whether a request is one that an earlier move left pending, and updates that one.
func (l *Ledger) updateRequest(r protocol.Request) bool {
	for _, m := range l.moves {
		for i, old := range m.Requests {
			if Pending(old) && old.Method == r.Method && old.URL == r.URL {
				m.Requests[i] = r
				return true
			}
		}
	}
	return false
}
