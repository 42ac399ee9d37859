package proof

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/texts"
	"errand/protocol"
)

// Unready finds, before a form is sent, a value that the task gives and the form lacks.
func (p *Proof) Unready(proposal protocol.Proposal) *verify.Doubt {
	button := cmp.Or(proposal.Trigger, proposal.Subject)
	if d := p.Unset(); d != nil || button == nil {
		return d
	}
	return p.lost(&move{Move: &ledger.Move{
		Action: proposal.Action, Receipt: protocol.Receipt{Control: &button.Control}, Before: p.ledger.LastView(), Offered: p.ledger.Offered(), Index: len(p.moves()),
	}})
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
			return c.Ref == m.Action.Target.Ref || m.HeldBy(c) || cutShort || c.Kind == protocol.KindList && len(c.Options) == 0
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
