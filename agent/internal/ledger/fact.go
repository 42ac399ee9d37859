package ledger

import (
	"cmp"
	"fmt"
	"strings"

	"errand/internal/texts"
	"errand/protocol"
)

// A Fact is something about a run that code can vouch for.
type Fact struct {
	// Kind is empty for a quote, whose Text is a span of View. The Text of any other kind is a sentence.
	Kind protocol.EvidenceKind
	Text string
	// View is the page on which it held.
	View *View
	// Move is the move that brought it about. It is nil for what was only read.
	Move *Move
}

// Fact returns the quote as a fact.
func (q Quote) Fact() Fact { return Fact{Text: q.Text, View: q.View} }

// Evidence returns a fact with its source.
func (l *Ledger) Evidence(f Fact) protocol.Evidence {
	if f.Kind != "" {
		return protocol.Evidence{Kind: f.Kind, Fact: l.Mask(f.Text), URL: f.View.URL, Observation: f.View.Page.ID}
	}
	e := f.View.Quote(f.Text).Evidence()
	if f.Move != nil && f.Move.Opened(f.View) {
		e.Link = "" // a link can act although it is harmless, as one that adds to a cart does
	}
	return e
}

// Exchanges returns a move's requests that count, and the files that it saved.
func (l *Ledger) Exchanges(m *Move) (facts []Fact) {
	for _, r := range l.Requests(m) {
		text := fmt.Sprintf("%s %s was answered with %d", r.Method, texts.Clip(r.URL, 160), r.Status)
		if r.Status == 0 {
			text = fmt.Sprintf("%s %s got no answer: %s", r.Method, texts.Clip(r.URL, 160), cmp.Or(r.Error, "it is still open"))
		}
		facts = append(facts, Fact{Kind: protocol.EvidenceRequest, Text: text, View: m.Before, Move: m})
	}
	for _, file := range m.Receipt.Changes.Downloads {
		if file.Path != "" && file.Error == "" {
			facts = append(facts, Fact{Kind: protocol.EvidenceFile, Text: fmt.Sprintf("%s was saved, %d bytes", file.Path, file.Bytes), View: m.Before, Move: m})
		}
	}
	return facts
}

// Appeared returns the spans of a view that the page did not have before a move.
func (m *Move) Appeared(in *View) (facts []Fact) {
	for _, span := range in.Spans {
		if !m.Before.Truncated && !m.Before.Had(in.Quote(span)) {
			facts = append(facts, Fact{Text: span, View: in, Move: m})
		}
	}
	return facts
}

// Gone returns the spans that an earlier view had, and that a view after a move no longer has. Only a page that was read whole can show that.
func (m *Move) Gone(earlier, from *View) (facts []Fact) {
	if from.Truncated || from.Gaps > earlier.Gaps {
		return nil
	}
	for i, key := range earlier.Keys {
		if key != "" && !from.Has(key) {
			text := texts.Quoted(strings.ReplaceAll(earlier.Spans[i], "\t", " | ")) + " is gone"
			facts = append(facts, Fact{Kind: protocol.EvidenceGone, Text: text, View: from, Move: m})
		}
	}
	return facts
}

// State returns the fact of what a control of the view holds.
func (v *View) State(c protocol.Control) Fact {
	what := c.Role + " " + texts.Quoted(cmp.Or(c.Name, c.Text))
	if c.Context != "" {
		what += " in " + texts.Quoted(c.Context)
	}
	var states []string
	switch {
	case c.Kind == protocol.KindToggle && !c.Is(protocol.StateChecked):
		states = append(states, "is not checked")
	case c.Value != "":
		states = append(states, "holds "+texts.Quoted(c.Value))
	case c.Kind == protocol.KindField:
		states = append(states, "is empty")
	}
	for _, s := range []protocol.State{protocol.StateChecked, protocol.StateMixed, protocol.StatePressed, protocol.StateSelected, protocol.StateInvalid, protocol.StateDisabled} {
		if c.Is(s) {
			states = append(states, "is "+string(s))
		}
	}
	return Fact{Kind: protocol.EvidenceControl, Text: what + " " + cmp.Or(strings.Join(states, " and "), "is there"), View: v}
}
