package verifier

import (
	"cmp"
	"slices"
	"time"

	"errand/agent/internal/arithmetic"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/seq"
)

// checkFacts returns what code alone can hold against a claim, or nil. No model can overrule it.
func (v *Verifier) checkFacts(claim verify.Claim) *verify.Doubt {
	if len(v.Ledger.Views()) == 0 {
		return doubt("no page was read")
	}
	return cmp.Or(cmp.Or(seq.Map(v.decisive(), v.failed)...), v.Unset(), v.invented(claim))
}

// decisive returns the moves whose requests must have succeeded: the risky ones and, in a task that changes something, the last to make any.
func (v *Verifier) decisive() []*ledger.Move {
	last, _ := seq.Last(v.Ledger.Moves(), func(m *ledger.Move) bool { return gaveInput(m) && v.Ledger.Outcome(m) != ledger.Outcome{} })
	return seq.Filter(v.Ledger.Moves(), func(m *ledger.Move) bool { return m.Risky || m == last && v.changes() })
}

// failed finds a move of which the server accepted nothing, and which no later one on the same control made good.
func (v *Verifier) failed(m *ledger.Move) *verify.Doubt {
	o := v.Ledger.Outcome(m)
	redone := slices.ContainsFunc(v.Ledger.Moves()[m.Index+1:], func(later *ledger.Move) bool {
		return later.Name() == m.Name() && v.Ledger.Outcome(later).Accepted
	})
	switch {
	case o.Accepted || redone:
	case o.Waiting:
		return doubt("the server has not answered the request that %s sent", m)
	case o.Failed != nil && o.Failed.Status != 0:
		return doubt("%s sent %s %s, and the server answered %d", m, o.Failed.Method, o.Failed.URL, o.Failed.Status)
	case o.Failed != nil && m.Receipt.Changes.URL == "":
		// A page that is left cuts its own requests short.
		return doubt("%s sent %s %s, which failed: %s", m, o.Failed.Method, o.Failed.URL, o.Failed.Error)
	}
	return nil
}

// invented finds a number in the answer that the run neither read, was told nor had worked out. One that was read from a picture cannot be checked.
func (v *Verifier) invented(claim verify.Claim) *verify.Doubt {
	if claim.Picture != nil || claim.Backed {
		return nil
	}
	sources := append(v.Ledger.FoundEarlier(), v.Task, v.Today.Format(time.DateOnly))
	for _, s := range v.Ledger.Steps() {
		sources = append(sources, s.Answer)
	}
	for _, view := range slices.Concat(v.Ledger.Views(), v.Ledger.Files()) {
		sources = append(sources, view.Title, view.URL, view.Text)
		for _, c := range view.Page.Controls {
			sources = append(sources, c.Name, c.Value)
		}
	}
	for _, m := range v.Ledger.Moves() {
		sources = append(sources, m.Action.Text)
		sources = slices.Concat(sources, m.Receipt.Changes.Appeared, seq.Map(v.Ledger.Exchanges(m), text))
	}
	cited := seq.Map(slices.Concat(claim.Quotes, v.Ledger.Noted()), ledger.Quote.Fact)
	sources = append(sources, seq.Map(slices.Concat(cited, claim.Numbers, v.Ledger.Numbers()), text)...)
	if number := arithmetic.In(slices.Compact(sources)...).Missing(claim.Answer); number != "" {
		return doubt("the answer says %s, which no page does, and which code did not work out", number)
	}
	return nil
}

func text(f ledger.Fact) string { return f.Text }
