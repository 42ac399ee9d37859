package proof

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// LeavesValueInDoubt reports whether a receipt leaves open what a field, list or box now holds.
// One that moved the page on, or opened a dialog, leaves no such control to read.
func LeavesValueInDoubt(r protocol.Receipt) bool {
	return r.Outcome == protocol.Unconfirmed && r.Changes.URL == "" && len(r.Changes.Dialogs) == 0 &&
		slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpSelect, protocol.OpCheck, protocol.OpUncheck}, r.Op)
}

// Unready finds, before a form is sent, a value that the task gives and the form lacks.
func (l *Ledger) Unready(p protocol.Proposal) *Doubt {
	button := cmp.Or(p.Trigger, p.Subject)
	if d := l.Unset(); d != nil || button == nil {
		return d
	}
	next := &Deed{Action: p.Action, Receipt: protocol.Receipt{Control: &button.Control}, before: l.last, offered: l.offered(), index: len(l.deeds)}
	return cmp.Or(l.lost(l.asking(), next), l.unwritten(p.Form))
}

// unwritten finds a form whose only box for a message is empty, while the task
// quotes words that were not typed and are not on the page.
func (l *Ledger) unwritten(form *protocol.Form) *Doubt {
	if form == nil {
		return nil
	}
	var boxes []protocol.Field
	met := append(l.touched(), words.Keys(l.text)...)
	for _, f := range form.Fields {
		if met = append(met, words.Keys(f.Value)...); f.Type == "textarea" {
			boxes = append(boxes, f)
		}
	}
	if len(boxes) != 1 || strings.TrimSpace(boxes[0].Value) != "" {
		return nil
	}
	for _, value := range l.task.Quotations() {
		if len(words.Keys(value).Without(met)) > 0 {
			return doubt("the task gives %s, and %s is empty", quoted(value), quoted(cmp.Or(boxes[0].Label, boxes[0].Name, "the message")))
		}
	}
	return nil
}

// Unset finds a value that did not arrive as it was sent, and was neither set again nor seen to be right later.
func (l *Ledger) Unset() *Doubt {
	for _, d := range l.deeds {
		if d.Own || !LeavesValueInDoubt(d.Receipt) {
			continue
		}
		redone := slices.ContainsFunc(l.deeds[d.index+1:], func(later *Deed) bool {
			return later.Action.Op == d.Action.Op && later.Receipt.Outcome == protocol.Confirmed &&
				(later.Action.Target.Ref == d.Action.Target.Ref || d.name() != "" && later.name() == d.name())
		})
		seen := slices.ContainsFunc(l.views, func(v *View) bool { return v.deeds > d.index && slices.ContainsFunc(v.offered, d.took) })
		if !redone && !seen {
			return doubt("%s may not have left the right value", d)
		}
	}
	return nil
}

// took reports whether a control is the deed's and holds its value.
func (d *Deed) took(c protocol.Control) bool { return c.Ref == d.Action.Target.Ref && d.heldBy(c) }

// heldBy reports whether a control holds the deed's value, in whatever format.
func (d *Deed) heldBy(c protocol.Control) bool {
	bare := func(texts ...string) string { return strings.Join(words.Split(strings.Join(texts, " ")), "") }
	switch a := d.Action; {
	case a.Secret != "":
		return false
	case d.editsInPlace():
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

func (d *Deed) editsInPlace() bool { return d.Action.Append || d.Action.Replace != "" }

// lost finds a value that the task names and the run set, but which a new copy
// of its control no longer held when a deed sent the form.
func (l *Ledger) lost(a asking, sent *Deed) *Doubt {
	if !sent.onFormButton() {
		return nil
	}
	met := map[string]bool{}
	for _, d := range slices.Backward(l.deeds[:sent.index]) {
		if l.outcome(d).accepted {
			break // this stored what was set before it
		}
		if d.name() == "" || met[d.name()] || !a.awaits(d, sent) {
			continue
		}
		met[d.name()] = true
		copies := slices.DeleteFunc(slices.Clone(sent.offered), func(c protocol.Control) bool {
			return c.Name != d.name() || c.Kind != d.Receipt.Control.Kind
		})
		kept := func(c protocol.Control) bool {
			beyondSight := d.editsInPlace() && strings.HasSuffix(c.Value, "…")
			return c.Ref == d.Action.Target.Ref || d.heldBy(c) || beyondSight || c.Kind == protocol.KindList && (len(c.Options) == 0 || a.says(c.Value))
		}
		if len(copies) > 0 && !slices.ContainsFunc(copies, kept) {
			return settled("the page had undone %s before %s", d, sent)
		}
	}
	return nil
}

// awaits reports whether a deed set a value that the task names, for a later one to send.
func (a asking) awaits(d, sent *Deed) bool {
	switch d.Action.Op {
	case protocol.OpSelect:
		return slices.ContainsFunc(d.Action.Options, a.says)
	case protocol.OpCheck, protocol.OpUncheck:
		return a.says(d.name())
	case protocol.OpFill:
		// A search box, or a field that adds to a list, is emptied once its text has been used.
		text := words.Split(d.Action.Text).String()
		return a.says(text) && d.before.url == sent.before.url && sent.before.count(text) <= d.before.count(text)
	default:
		return false
	}
}
