package proof

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/words"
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
	return cmp.Or(p.lost(p.demand(), next), p.unwritten(proposal.Form))
}

// unwritten finds a form whose only box for a message is empty, while the task
// quotes words that were not typed and are not on the page.
func (p *Proof) unwritten(form *protocol.Form) *verify.Doubt {
	if form == nil {
		return nil
	}
	var boxes []protocol.Field
	met := append(p.touched(), words.Keys(p.ledger.LastView().Text)...)
	for _, f := range form.Fields {
		if met = append(met, words.Keys(f.Value)...); f.Type == "textarea" {
			boxes = append(boxes, f)
		}
	}
	if len(boxes) != 1 || strings.TrimSpace(boxes[0].Value) != "" {
		return nil
	}
	for _, value := range p.task.Quotations() {
		if !words.Keys(value).Within(met) {
			return doubt("the task gives %s, and %s is empty", texts.Quoted(value), texts.Quoted(cmp.Or(boxes[0].Label, boxes[0].Name, "the message")))
		}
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

// lost finds a value that the task names and the run set, but which a new copy
// of its control no longer held when a move sent the form.
func (p *Proof) lost(a demand, sent *move) *verify.Doubt {
	if !sent.onFormButton() {
		return nil
	}
	met := map[string]bool{}
	for _, m := range slices.Backward(p.moves()[:sent.Index]) {
		if p.ledger.Outcome(m.Move).Accepted {
			break // this stored what was set before it
		}
		if m.Name() == "" || met[m.Name()] || !a.awaits(m, sent) {
			continue
		}
		met[m.Name()] = true
		copies := seq.Filter(sent.Offered, func(c protocol.Control) bool { return c.Name == m.Name() && c.Kind == m.Receipt.Control.Kind })
		kept := func(c protocol.Control) bool {
			cutShort := m.EditsInPlace() && strings.HasSuffix(c.Value, "…")
			mayHoldOption := c.Kind == protocol.KindList && (len(c.Options) == 0 || a.says(c.Value))
			return c.Ref == m.Action.Target.Ref || m.HeldBy(c) || cutShort || mayHoldOption
		}
		if len(copies) > 0 && !slices.ContainsFunc(copies, kept) {
			return settled("the page had undone %s before %s", m, sent)
		}
	}
	return nil
}

// awaits reports whether a move set a value that the task names, for a later one to send.
func (a demand) awaits(m, sent *move) bool {
	switch m.Action.Op {
	case protocol.OpSelect:
		return slices.ContainsFunc(m.Action.Options, a.says)
	case protocol.OpCheck, protocol.OpUncheck:
		return a.says(m.Name())
	case protocol.OpFill:
		// A search box, or a field that adds to a list, is emptied once its text has been used.
		text := words.Split(m.Action.Text).String()
		return a.says(text) && m.Before.URL == sent.Before.URL && sent.Before.Count(text) <= m.Before.Count(text)
	default:
		return false
	}
}
