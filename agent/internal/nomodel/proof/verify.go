package proof

import (
	"cmp"
	"context"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
)

// Verify implements verify.Verifier.
func (p *Proof) Verify(_ context.Context, claim verify.Claim) (verify.Finding, *verify.Doubt) {
	if len(p.ledger.Views()) == 0 {
		return verify.Finding{}, doubt("no page was read")
	}
	offered := ledger.Distinct(slices.Concat(claim.Quotes, p.ledger.Noted()))
	commits := p.commits()
	if d := cmp.Or(p.failures(commits), p.Unset(), p.undone()); d != nil {
		return verify.Finding{}, d
	}
	var quotes []ledger.Quote
	for i, c := range p.task.Clauses {
		if c.Kind == task.Expect {
			q, d := p.Expected(i)
			if d != nil {
				return verify.Finding{}, d
			}
			quotes = append(quotes, q)
		}
	}
	for i, m := range commits {
		found, d := p.evidence(m, commits[i+1:], quotes, offered)
		if d != nil {
			return verify.Finding{}, d
		}
		quotes = append(quotes, found...)
	}
	if d := p.unmet(commits, quotes); d != nil && !claim.Backed {
		return verify.Finding{}, d
	}
	if !claim.Backed && (len(commits) == 0 || p.task.Has(task.Ask)) {
		quotes = append(quotes, offered...)
		if d := p.grounded(claim.Answer, quotes); d != nil {
			return verify.Finding{}, d
		}
	}
	if d := p.passedOver(commits, quotes); d != nil && !claim.Backed {
		return verify.Finding{}, d
	}
	quotes = ledger.Distinct(quotes)
	finding := verify.Finding{Facts: seq.Map(quotes, ledger.Quote.Fact), Changed: len(commits) > 0}
	var d *verify.Doubt
	if weigh := p.recheck(commits, quotes); weigh != nil && claim.Reload != nil {
		if now := claim.Reload(); now != nil {
			finding.Reloaded, d = weigh(now)
		}
	}
	return finding, d
}

// failures finds a change that failed and was not made good by a later one on the same control.
func (p *Proof) failures(commits []*move) *verify.Doubt {
	standing := seq.Filter(p.moves(), func(m *move) bool {
		redone := slices.ContainsFunc(p.moves()[m.Index+1:], func(later *move) bool {
			return later.Name() == m.Name() && p.ledger.Outcome(later.Move).Accepted && !m.Risky
		})
		failedPress := m.inputs() && m.Action.Text == "" && p.ledger.Outcome(m.Move).Failed != nil
		counts := slices.Contains(commits, m) || len(commits) > 0 && failedPress
		return counts && !redone
	})
	return firstDoubt(standing, p.spoiled)
}

// Expected returns the quote that meets the task's Expect clause at an index.
// After a change it must be new; a last clause is met only by the page as it now is.
func (p *Proof) Expected(clause int) (ledger.Quote, *verify.Doubt) {
	c, commits := p.task.Clauses[clause], p.commits()
	if !slices.ContainsFunc(p.task.Clauses[:clause], func(c task.Clause) bool { return c.Inputs() || c.Kind == task.Do }) {
		commits = nil
	}
	views := p.ledger.Views()[max(len(p.ledger.Views())-1, 0):]
	if clause < len(p.task.Clauses)-1 {
		views = p.ledger.Views()
	} else if len(commits) > 0 {
		commits = commits[len(commits)-1:]
	}
	if d := firstDoubt(commits, p.spoiled); d != nil {
		return ledger.Quote{}, d
	}
	worst := doubt("the page does not say %s", texts.Quoted(c.Value))
	var found []ledger.Quote
	for _, v := range slices.Backward(views) {
		for _, span := range v.Spans {
			if sought(c, words.Split(span)) < 0 {
				continue
			}
			switch d := p.meets(c, v.Quote(span), commits); {
			case d == nil:
				found = append(found, v.Quote(span))
			case d.Settled && len(commits) > 0:
				return ledger.Quote{}, d // one line that denies it outweighs any that agree
			default:
				worst = d
			}
		}
		if len(found) > 0 {
			// The line that is most like the task's own words is the best to quote.
			keys := words.Keys(p.task.Text)
			return slices.MaxFunc(found, func(a, b ledger.Quote) int { return likeness(a.Text, keys) - likeness(b.Text, keys) }), nil
		}
	}
	return ledger.Quote{}, worst
}

// likeness counts the keys that a text has.
func likeness(text string, keys words.Words) int {
	return len(keys) - len(keys.Without(words.Keys(text)))
}

func (p *Proof) meets(c task.Clause, q ledger.Quote, commits []*move) *verify.Doubt {
	if len(commits) == 0 {
		if weigh(q.Text, sought(c, words.Split(q.Text)), words.Split(c.Value)) == denies {
			return settled("the page says %s", texts.Quoted(q.Text))
		}
		return nil
	}
	// The move that a view speaks for is the last one before it.
	spokenFor, _ := seq.Last(commits, func(m *move) bool { return m.Index < q.View.Moves })
	return p.shows(cmp.Or(spokenFor, commits[0]), q, &c)
}

// evidence returns the quotes that show a move's effect: those already proven,
// else the chooser's, else a new line that says that it is done.
func (p *Proof) evidence(m *move, later []*move, proven, offered []ledger.Quote) ([]ledger.Quote, *verify.Doubt) {
	// What came up only after the next change speaks for that one.
	speaks := func(q ledger.Quote) bool {
		return q.View.Moves > m.Index && (len(later) == 0 || q.View.Moves <= later[0].Index)
	}
	if slices.ContainsFunc(proven, speaks) {
		return nil, nil
	}
	var found []ledger.Quote
	var why *verify.Doubt
	for _, q := range seq.Filter(offered, speaks) {
		d := p.shows(m, q, nil)
		if why = cmp.Or(why, d); d == nil && p.about(m, q) {
			found = append(found, q)
		}
	}
	led, verbs := p.ledger.After(m.Move), p.verbs(m)
	if led == nil {
		return nil, doubt("the page was not read after %s", m)
	}
	for _, span := range led.Spans {
		q, w := led.Quote(span), words.Split(span)
		if m.Before.Had(q) || !p.announces(m, q) {
			continue
		}
		switch d := p.shows(m, q, nil); {
		case d != nil && d.Settled && speaksOf(w, verbs):
			return nil, d
		case d == nil && len(found) == 0 && !m.Before.HadAllBut(q, nil):
			found = append(found, q)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	if remark := p.remark(m, led.Quote("")); remark != "" {
		why = cmp.Or(why, doubt("after %s the page says %s, and not that it is done", m, texts.Quoted(remark)))
	}
	return nil, cmp.Or(why, doubt("nothing new on the page says that %s took effect", m))
}
