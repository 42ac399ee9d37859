package builtin

import (
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/scrape"
	"errand/protocol"
)

// collect gathers data for the run's schema from this view, and then moves on to the next.
// It reports false when there is no more to gather.
func (t turn) collect() (choice.Decision, bool) {
	last := t.Ledger.LastStep()
	if last.Op != protocol.OpCollect {
		if d, ok := t.readThrough(t.View.Unscrolled); ok {
			return d, true
		}
		if data, spans := scrape.Guess(t.Schema, t.View.Spans); data != nil {
			d := choice.Decision{Op: protocol.OpCollect, Data: data, Why: "The page's labels match the schema."}
			for _, span := range spans {
				d.Quotes = append(d.Quotes, t.View.Quote(span))
			}
			return d, true
		}
		if slices.ContainsFunc(t.Ledger.Steps(), func(p ledger.Step) bool { return p.Op == protocol.OpCollect }) {
			return choice.Decision{}, false
		}
		if d, ok := t.wait(1); ok {
			return d, true
		}
		return giveUp("no table or labels on this page match the schema's property names; the built-in chooser needs them to, and a model does not"), true
	}
	if last.Outcome == protocol.Refused {
		return giveUp("%s", last.Reason), true
	}
	if t.Collected == 0 {
		return choice.Decision{}, false
	}
	if next := scrape.Next(t.Page); next != nil {
		d := choice.Act(choice.On(protocol.OpClick, *next))
		d.Why = "The list goes on."
		return d, true
	}
	if !t.ReadsWhole {
		return t.scroll()
	}
	// A list may grow when its end comes into view.
	return t.readThrough(t.Page.MoreBelow || slices.ContainsFunc(t.Page.Controls, func(c protocol.Control) bool { return c.Kind == protocol.KindPane }))
}

// readThrough scrolls through the page to read all of it, if that is called for and has not been tried.
func (t turn) readThrough(calledFor bool) (choice.Decision, bool) {
	d := choice.Decision{Op: protocol.OpRead, Why: "The page may draw more as it is scrolled."}
	return d, calledFor && t.ReadsWhole && !t.View.Scrolled && t.Ledger.LastStep().Op != protocol.OpRead
}
