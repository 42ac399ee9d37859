package proof

import (
	"cmp"
	"slices"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
)

// A Claim is a chooser's word that the task is done.
type Claim struct {
	Answer string
	// Quotes are the spans that it selected. For a change, code adds those that it finds.
	Quotes []Quote
	// Backed says that the answer is data, whose values have quotes of their own.
	Backed bool
}

// A Finding is the evidence that a claim stands on.
type Finding struct {
	Quotes []Quote
	// Changed says that the quotes show a change, and not only a look-up.
	Changed bool
}

// Verify returns the evidence for a claim, or the doubt that keeps the run from being complete.
func (l *Ledger) Verify(claim Claim) (Finding, *Doubt) {
	if len(l.views) == 0 {
		return Finding{}, doubt("no page was read")
	}
	offered := distinct(slices.Concat(claim.Quotes, l.kept))
	commits := l.commits()
	if d := cmp.Or(l.failures(commits), l.Unset(), l.undone()); d != nil {
		return Finding{}, d
	}
	var quotes []Quote
	for i, c := range l.task.Clauses {
		if c.Kind == task.Expect {
			q, d := l.Expected(i)
			if d != nil {
				return Finding{}, d
			}
			quotes = append(quotes, q)
		}
	}
	for i, deed := range commits {
		found, d := l.evidence(deed, commits[i+1:], quotes, offered)
		if d != nil {
			return Finding{}, d
		}
		quotes = append(quotes, found...)
	}
	if d := l.unmet(commits, quotes); d != nil && !claim.Backed {
		return Finding{}, d
	}
	if !claim.Backed && (len(commits) == 0 || l.task.Has(task.Ask)) {
		quotes = append(quotes, offered...)
		if d := l.grounded(claim.Answer, quotes); d != nil {
			return Finding{}, d
		}
	}
	if d := l.passedOver(commits, quotes); d != nil && !claim.Backed {
		return Finding{}, d
	}
	return Finding{Quotes: distinct(quotes), Changed: len(commits) > 0}, nil
}

// failures finds a change that failed and was not made good by a later one on the same control.
func (l *Ledger) failures(commits []*Deed) *Doubt {
	for _, d := range l.deeds {
		redone := slices.ContainsFunc(l.deeds[d.index+1:], func(later *Deed) bool {
			return later.name() == d.name() && l.outcome(later).accepted && !d.Irreversible
		})
		counts := slices.Contains(commits, d) || len(commits) > 0 && d.inputs() && d.Action.Text == "" && l.outcome(d).failed != nil
		if counts && !redone {
			if doubt := l.spoiled(d); doubt != nil {
				return doubt
			}
		}
	}
	return nil
}

// Expected returns the quote that meets the task's Expect clause at an index.
// After a change it must be new; a last clause is met only by the page as it now is.
func (l *Ledger) Expected(clause int) (Quote, *Doubt) {
	c, commits := l.task.Clauses[clause], l.commits()
	if !slices.ContainsFunc(l.task.Clauses[:clause], func(c task.Clause) bool { return c.Inputs() || c.Kind == task.Do }) {
		commits = nil
	}
	views := l.views[max(len(l.views)-1, 0):]
	if clause < len(l.task.Clauses)-1 {
		views = l.views
	} else if len(commits) > 0 {
		commits = commits[len(commits)-1:]
	}
	for _, d := range commits {
		if doubt := l.spoiled(d); doubt != nil {
			return Quote{}, doubt
		}
	}
	worst := doubt("the page does not say %s", quoted(c.Value))
	var found []Quote
	for _, v := range slices.Backward(views) {
		for _, span := range v.Spans {
			if sought(c, words.Split(span)) < 0 {
				continue
			}
			switch d := l.meets(c, v.Quote(span), commits); {
			case d == nil:
				found = append(found, v.Quote(span))
			case d.Settled && len(commits) > 0:
				return Quote{}, d // one line that denies it outweighs any that agree
			default:
				worst = d
			}
		}
		if len(found) > 0 {
			// The line that is most like the task's own words is the best to quote.
			keys := words.Keys(l.task.Text)
			return slices.MaxFunc(found, func(a, b Quote) int { return likeness(a, keys) - likeness(b, keys) }), nil
		}
	}
	return Quote{}, worst
}

func likeness(q Quote, keys words.Words) int {
	return len(keys) - len(keys.Without(words.Keys(q.Text)))
}

func (l *Ledger) meets(c task.Clause, q Quote, commits []*Deed) *Doubt {
	if len(commits) == 0 {
		if weigh(q.Text, sought(c, words.Split(q.Text)), words.Split(c.Value)) == denies {
			return settled("the page says %s", quoted(q.Text))
		}
		return nil
	}
	// The deed that a view speaks for is the last one before it.
	deed := commits[0]
	for _, d := range commits {
		if d.index < q.view.deeds {
			deed = d
		}
	}
	return l.shows(deed, q, &c)
}

// evidence returns the quotes that show a deed's effect: those already proven,
// else the chooser's, else a new line that says that it is done.
func (l *Ledger) evidence(deed *Deed, later []*Deed, proven, offered []Quote) ([]Quote, *Doubt) {
	// What came up only after the next change speaks for that one.
	speaks := func(q Quote) bool {
		return q.view.deeds > deed.index && (len(later) == 0 || q.view.deeds <= later[0].index)
	}
	if slices.ContainsFunc(proven, speaks) {
		return nil, nil
	}
	var found []Quote
	var why *Doubt
	for _, q := range offered {
		if d := l.shows(deed, q, nil); d == nil && speaks(q) && l.about(deed, q) {
			found = append(found, q)
		} else if d != nil && speaks(q) {
			why = cmp.Or(why, d)
		}
	}
	led, verbs := l.after(deed), l.verbs(deed)
	if led == nil {
		return nil, doubt("the page was not read after %s", deed)
	}
	for _, span := range led.Spans {
		q, w := led.Quote(span), words.Split(span)
		if deed.before.had(q) || !l.announces(deed, q) {
			continue
		}
		switch d := l.shows(deed, q, nil); {
		case d != nil && d.Settled && speaksOf(w, verbs):
			return nil, d
		case d == nil && len(found) == 0 && !deed.before.hadAllBut(q, nil):
			found = append(found, q)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	if remark := l.remark(deed, led.Quote("")); remark != "" {
		why = cmp.Or(why, doubt("after %s the page says %s, and not that it is done", deed, quoted(remark)))
	}
	return nil, cmp.Or(why, doubt("nothing new on the page says that %s took effect", deed))
}
