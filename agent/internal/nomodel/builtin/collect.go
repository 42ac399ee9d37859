package builtin

import (
	"cmp"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/scrape"
	"errand/protocol"
)

// collect gathers data for the run's schema from this view, and then moves on to the next.
// It returns nil when there is no more to gather.
func (t turn) collect() *choice.Decision {
	switch last := t.Ledger.LastStep(); {
	case last.Op != protocol.OpCollect:
		return cmp.Or(t.gatherFromFile(), t.illegibleFile(), t.readThrough(t.View.ShowsPart()), t.gather())
	case last.Outcome == protocol.Refused:
		return giveUp("%s", last.Reason)
	case t.Collected == 0, last.Of.FromFile():
		return nil
	}
	if next, found := scrape.Next(t.Page); found {
		return act(choice.On(protocol.OpClick, next), "The list goes on.")
	}
	if !t.ReadsWhole {
		return t.scroll()
	}
	// A list may grow when its end comes into view.
	return t.readThrough(t.Page.MoreBelow || len(obstacle.OfKind(t.Page, protocol.KindPane)) > 0)
}

// gather takes this view's data. Only the first view must have some.
func (t turn) gather() *choice.Decision {
	if d := t.guess(t.View); d != nil {
		return d
	}
	if slices.ContainsFunc(t.Ledger.Steps(), func(s ledger.Step) bool { return s.Op == protocol.OpCollect }) {
		return nil
	}
	return cmp.Or(scanned(t.View), t.wait(1), giveUp("no table or labels on this page match the schema's property names; the built-in chooser needs them to, and a model does not"))
}

func (t turn) gatherFromFile() *choice.Decision {
	if t.File == nil {
		return nil
	}
	return t.guess(t.File)
}

// guess takes a view's data, if it has labels that match the schema.
func (t turn) guess(v *ledger.View) *choice.Decision {
	data, read := scrape.Guess(t.Schema.Shape, v.Joined())
	return when(data != nil, &choice.Decision{Op: protocol.OpCollect, Data: data, Quotes: v.Quotes(read...), Why: "The page's labels match the schema."})
}

// readThrough scrolls through the page to read all of it, if that is called for and has not been tried.
func (t turn) readThrough(calledFor bool) *choice.Decision {
	d := &choice.Decision{Op: protocol.OpRead, Why: "The page may draw more as it is scrolled."}
	return when(calledFor && t.ReadsWhole && !t.View.Scrolled && t.Ledger.LastStep().Op != protocol.OpRead, d)
}
