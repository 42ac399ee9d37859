package ledger

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"errand/protocol"
)

// Evidence returns the quote with its source. It has no link if opening that could repeat an action.
func (q Quote) Evidence() protocol.Evidence {
	e := protocol.Evidence{Quote: q.Text, URL: q.View.URL, Observation: q.View.Page.ID}
	at := q.Place()
	switch e.Place = at.String(); {
	case q.View.acts:
	case at.Page > 0:
		e.Link = fmt.Sprintf("%s#page=%d", document(q.View.URL), at.Page)
	default:
		e.Link = link(q.View.URL, q.Text)
	}
	return e
}

// acts reports whether opening an address that the run has just come to could repeat an action.
// One that the run had opened before stays what it was, as when a posted form leads back to its list.
func (l *Ledger) acts(address string) bool {
	if slices.ContainsFunc(l.moves, func(m *Move) bool { return m.Risky && m.destination() == address }) {
		return true
	}
	if acts, known := l.acting[address]; known || l.acting[document(address)] {
		return acts || !known
	}
	if len(l.moves) == 0 {
		return slices.ContainsFunc(All[Sent](l), func(s Sent) bool { return s.Judged.Risky })
	}
	// A page may move on some time after the move that made it.
	return slices.ContainsFunc(l.moves[min(l.last.Moves, len(l.moves)-1):], func(m *Move) bool {
		submitted := len(m.Requests) > 0 || strings.Contains(address, "?")
		return m.Risky || submitted && m.destination() == "" && !m.Navigates()
	})
}

// MayAct reports whether opening an address could repeat an action of the run's.
func (l *Ledger) MayAct(address string) bool {
	return l.acting[address] || slices.ContainsFunc(l.moves, func(m *Move) bool { return m.Risky && m.destination() == address })
}

// destination returns the address that a move was to open, if it named one.
func (m *Move) destination() string {
	if c := m.Receipt.Control; c != nil {
		return c.Href
	}
	return m.Action.URL
}

// Opened reports whether a move did nothing but open the view's address. Whatever it changed, that address did.
func (m *Move) Opened(v *View) bool {
	arrived := m.Receipt.Changes.URL != "" || m.Before.URL != v.URL
	return arrived && len(m.Requests) == 0
}

func document(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}

// link returns an address that opens the page at the quote. One term of a text
// fragment cannot cross a cell, so a row is named by its first and last.
func link(address, quote string) string {
	terms := strings.FieldsFunc(quote, func(r rune) bool { return r == '\t' })
	if len(terms) > 2 {
		terms = []string{terms[0], terms[len(terms)-1]}
	}
	for i, term := range terms {
		terms[i] = strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(strings.TrimSpace(term)))
	}
	address, _, _ = strings.Cut(address, ":~:")
	if !strings.Contains(address, "#") {
		address += "#"
	}
	return address + ":~:text=" + strings.Join(terms, ",")
}
