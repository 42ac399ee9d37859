package prompt

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// What a prompt shows of the pages that a reply went through: the latest of them, and at most so many bytes in all, of which each page's heading takes some.
const (
	maxPassed    = 8
	passedBudget = 3600
	headingSize  = 120
)

// A passedPage came up in the middle of a reply, and was left before the model saw it. The next prompt
// shows it, so that one reply can visit several pages.
type passedPage struct {
	view  *ledger.View
	lines numbered
	// values say what its fields held.
	values []string
}

// passedPages returns those of a plan's pages that said something which neither its first page nor the one after them did.
func (p *plan) passedPages(s choice.Situation, room int) (pages []passedPage) {
	if s.Schema != nil || s.View == nil || p.offer.View == nil {
		return nil // data is collected from the page at hand
	}
	var telling []*ledger.View
	next := s.View
	for _, v := range slices.Backward(p.passed) {
		if len(telling) < maxPassed && saysMore(v, p.offer.View, next) {
			telling, next = slices.Insert(telling, 0, v), v
		}
	}
	room = min(room-len(telling)*headingSize, passedBudget)
	for i, v := range telling {
		page, size := newPassedPage(v, p.offer.View, s, room/(len(telling)-i))
		if room -= size; room >= 0 {
			pages = append(pages, page)
		}
	}
	return pages
}

// saysMore reports whether a view has a line or a field's value that two others lack.
func saysMore(v, first, next *ledger.View) bool {
	known := slices.Concat(values(first), values(next))
	return slices.ContainsFunc(v.Keys, func(key string) bool { return !first.Has(key) && !next.Has(key) }) ||
		v.URL != next.URL && slices.ContainsFunc(values(v), func(value string) bool { return !slices.Contains(known, value) })
}

func values(v *ledger.View) []string {
	holding := seq.Filter(v.Page.Controls, func(c protocol.Control) bool {
		return c.Value != "" && !c.Is(protocol.StatePassword) || c.Is(protocol.StateChecked)
	})
	return seq.Map(holding, func(c protocol.Control) string { return v.State(c).Text })
}

// newPassedPage takes as much of a view as there is room for. Lines that the reply's first or last page has too, as a site's menus do, come last.
func newPassedPage(v, first *ledger.View, s choice.Situation, room int) (_ passedPage, size int) {
	const ownLine, sharedLine = 0.1, 0.001
	page := passedPage{view: v}
	for _, value := range values(v) {
		if size+len(value) <= room/3 {
			page.values, size = append(page.values, value), size+len(value)
		}
	}
	scores := choice.Bearing(v.Spans, s.Task.Text)
	for i, key := range v.Keys {
		if scores[i] += ownLine; first.Has(key) || s.View.Has(key) {
			scores[i] *= sharedLine
		}
	}
	page.lines = v.Quotes(choice.Best(v.Spans, scores, room-size)...)
	for _, line := range page.lines {
		size += len(line.Text) + choice.LineOverhead
	}
	return page, size
}

// passedView writes the pages, whose lines are numbered on from those before them.
func passedView(b *strings.Builder, pages []passedPage, number int) {
	for _, page := range pages {
		fmt.Fprintf(b, "\nOn the way, and left again: %q %s\n", texts.Clip(page.view.Title, 100), texts.Clip(page.view.URL, 200))
		for _, line := range page.lines {
			number++
			fmt.Fprintf(b, "[%d] %s\n", number, cells(line.Text))
		}
		for _, value := range page.values {
			b.WriteString(value + "\n")
		}
	}
}
