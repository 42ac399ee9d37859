package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
)

// recheck returns the test of the quotes against a reloaded page, or nil. There is one only if
// the page that shows the change is the one at hand, and its address is not itself the action.
func (p *Proof) recheck(commits []*move, quotes []ledger.Quote) func(*ledger.View) (bool, *verify.Doubt) {
	shown := p.ledger.LastView()
	quotes = seq.Filter(quotes, func(q ledger.Quote) bool { return q.View.URL == shown.URL && shown.Has(texts.Key(q.Text)) })
	// An address that a form made with GET would submit that form again.
	submitted := strings.Contains(shown.URL, "?") && slices.ContainsFunc(p.moves(), func(m *move) bool {
		byLink := m.Receipt.Control != nil && m.Receipt.Control.Href != "" && !m.Risky
		return m.Receipt.Changes.URL == shown.URL && len(m.Requests) == 0 && m.inputs() && !byLink
	})
	if len(commits) == 0 || len(quotes) == 0 || submitted {
		return nil
	}
	m := commits[len(commits)-1]
	stayed := m.Receipt.Changes.URL == "" && m.Before.URL == shown.URL
	if !p.ledger.Outcome(m.Move).Accepted && (!m.Risky || !stayed) {
		return nil
	}
	return func(now *ledger.View) (bool, *verify.Doubt) {
		if slices.ContainsFunc(quotes, func(q ledger.Quote) bool { return now.Has(texts.Key(q.Text)) }) {
			return true, nil
		}
		return false, p.reverted(m, quotes, shown, now)
	}
}

// reverted weighs a reloaded page that no longer has the quotes which were shown. A passing
// message may be gone without harm; the change is in doubt when what it replaced is back.
func (p *Proof) reverted(m *move, quotes []ledger.Quote, shown, now *ledger.View) *verify.Doubt {
	first := m
	for first.Answers && first.Index > 0 {
		first = p.moves()[first.Index-1]
	}
	if first.Before.URL != now.URL {
		return nil
	}
	var back []string
	for i, key := range first.Before.Keys {
		switch gone := !shown.Has(key); {
		case gone && now.Has(key):
			back = append(back, first.Before.Spans[i])
		case gone && texts.Shape(key) == key:
			return nil // the server's page differs from the old one too
		}
	}
	accepted := p.ledger.Outcome(m.Move).Accepted
	if len(back) == 0 && !accepted && !slices.ContainsFunc(now.Keys, func(key string) bool { return !first.Before.Has(key) }) {
		return settled("%s sent no request, and after a reload the page is as it was before", m)
	}
	// A form that sends or pays comes back empty after every use; a thing that was ended should not come back.
	lasting := !accepted || slices.ContainsFunc(m.effects, func(e string) bool { return e == "cancel" || e == "delete" })
	for _, span := range back {
		if lasting || slices.ContainsFunc(quotes, func(q ledger.Quote) bool { return sameLabel(q.Text, span) }) {
			return settled("after a reload the page says %s again", texts.Quoted(span))
		}
	}
	return nil
}

func sameLabel(a, b string) bool {
	i := strings.IndexAny(a, ":\t")
	return i > 0 && strings.HasPrefix(b, a[:i+1])
}
