package proof

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// Unready finds, before a form is sent, a value that the task gives and the form lacks.
func (p *Proof) Unready(proposal protocol.Proposal) *verify.Doubt {
	button := cmp.Or(proposal.Trigger, proposal.Subject)
	if d := p.Unset(); d != nil || button == nil {
		return d
	}
	next := &move{Move: &ledger.Move{
		Action: proposal.Action, Receipt: protocol.Receipt{Control: &button.Control}, Before: p.ledger.LastView(), Offered: p.ledger.Offered(), Index: len(p.moves()),
	}}
	return cmp.Or(p.lost(next), p.unwritten(cmp.Or(proposal.Form, &protocol.Form{}).Fields))
}

// unwritten finds a form whose only box for a message is empty, while the task quotes words that were not typed and are not on the page.
func (p *Proof) unwritten(fields []protocol.Field) *verify.Doubt {
	boxes := seq.Filter(fields, func(f protocol.Field) bool { return f.Type == "textarea" })
	if len(boxes) != 1 || strings.TrimSpace(boxes[0].Value) != "" {
		return nil
	}
	met := append(seq.Map(fields, func(f protocol.Field) string { return f.Value }), p.ledger.LastView().Text)
	met = append(met, seq.Map(p.ledger.Moves(), func(m *ledger.Move) string { return m.Summary })...)
	if value, found := seq.First(p.task.Quotations(), func(value string) bool { return !texts.Mentions(strings.Join(met, "\n"), value) }); found {
		return doubt("the task gives %s, and %s is empty", texts.Quoted(value), texts.Quoted(cmp.Or(boxes[0].Label, boxes[0].Name, "the message")))
	}
	return nil
}

// Unset implements verify.Verifier.
func (p *Proof) Unset() *verify.Doubt {
	if m := p.ledger.Unset(); m != nil {
		return doubt("%s may not have left the right value", m)
	}
	return nil
}

// lost finds a value that the run set, but which a new copy of its control no longer held when a move sent the form.
func (p *Proof) lost(sent *move) *verify.Doubt {
	// Beside a link or a row's own button, a list or a box is more likely a filter.
	if c := sent.Receipt.Control; c == nil || c.Context != "" || c.Href != "" {
		return nil
	}
	met := map[string]bool{}
	for _, m := range slices.Backward(p.moves()[:sent.Index]) {
		if p.ledger.Outcome(m.Move).Accepted {
			break // this stored what was set before it
		}
		if !m.sets() || m.Undone || m.Name() == "" || met[m.Name()] || m.usedBefore(sent) {
			continue
		}
		met[m.Name()] = true
		kept := func(c protocol.Control) bool {
			cutShort := m.EditsInPlace() && strings.HasSuffix(c.Value, "…")
			unreadable := cutShort || strings.HasPrefix(c.Value, "••••")
			return c.Ref == m.Action.Target.Ref || m.HeldBy(c) || unreadable || c.Kind == protocol.KindList && len(c.Options) == 0
		}
		if found := copies(m, sent.Offered); len(found) > 0 && !slices.ContainsFunc(found, kept) {
			return settled("the page had undone %s before %s", m, sent)
		}
	}
	return nil
}

// usedBefore reports whether typed text had done its work before a later move, as in a search box or a field that adds to a list.
func (m *move) usedBefore(later *move) bool {
	text := texts.Key(m.Action.Text)
	return m.types() && (text == "" || m.Before.URL != later.Before.URL || later.Before.Count(text) > m.Before.Count(text))
}
