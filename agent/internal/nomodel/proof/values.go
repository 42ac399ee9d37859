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

// Unready implements verify.Verifier.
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
	for _, m := range p.moves() {
		if m.Of.By == ledger.ByErrand || !ledger.LeavesValueInDoubt(m.Receipt) {
			continue
		}
		redone := slices.ContainsFunc(p.moves()[m.Index+1:], func(later *move) bool {
			return later.Action.Op == m.Action.Op && later.Receipt.Outcome == protocol.Confirmed &&
				(later.Action.Target.Ref == m.Action.Target.Ref || m.name() != "" && later.name() == m.name())
		})
		seen := slices.ContainsFunc(p.ledger.Views(), func(v *ledger.View) bool { return v.Moves > m.Index && slices.ContainsFunc(v.Page.Controls, m.took) })
		if !redone && !seen {
			return doubt("%s may not have left the right value", m)
		}
	}
	return nil
}

// took reports whether a control is the move's and holds its value.
func (m *move) took(c protocol.Control) bool { return c.Ref == m.Action.Target.Ref && m.heldBy(c) }

// heldBy reports whether a control holds the move's value, in whatever format.
func (m *move) heldBy(c protocol.Control) bool {
	bare := func(texts ...string) string { return strings.Join(words.Split(strings.Join(texts, " ")), "") }
	switch a := m.Action; {
	case a.Secret != "":
		return false
	case m.editsInPlace():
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

func (m *move) editsInPlace() bool { return m.Action.Append || m.Action.Replace != "" }

// lost finds a value that the task names and the run set, but which a new copy
// of its control no longer held when a move sent the form.
func (p *Proof) lost(a demand, sent *move) *verify.Doubt {
	if !sent.onFormButton() {
		return nil
	}
	met := map[string]bool{}
	for _, m := range slices.Backward(p.moves()[:sent.Index]) {
		if p.outcome(m).accepted {
			break // this stored what was set before it
		}
		if m.name() == "" || met[m.name()] || !a.awaits(m, sent) {
			continue
		}
		met[m.name()] = true
		copies := seq.Filter(sent.Offered, func(c protocol.Control) bool { return c.Name == m.name() && c.Kind == m.Receipt.Control.Kind })
		kept := func(c protocol.Control) bool {
			cutShort := m.editsInPlace() && strings.HasSuffix(c.Value, "…")
			mayHoldOption := c.Kind == protocol.KindList && (len(c.Options) == 0 || a.says(c.Value))
			return c.Ref == m.Action.Target.Ref || m.heldBy(c) || cutShort || mayHoldOption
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
		return a.says(m.name())
	case protocol.OpFill:
		// A search box, or a field that adds to a list, is emptied once its text has been used.
		text := words.Split(m.Action.Text).String()
		return a.says(text) && m.Before.URL == sent.Before.URL && sent.Before.Count(text) <= m.Before.Count(text)
	default:
		return false
	}
}
