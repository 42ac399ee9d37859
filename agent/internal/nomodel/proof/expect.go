package proof

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
)

// maxStrangers is how many unknown words may lead up to those that a task expects. More may be a condition, in another language.
const maxStrangers = 3

// expectations returns a fact for each thing that the task expects a page to say, with the move that it speaks for.
func (p *Proof) expectations(commits []*move) (facts []ledger.Fact, _ *verify.Doubt) {
	for i, c := range p.task.Clauses {
		if c.Kind != task.Expect {
			continue
		}
		q, d := p.Expected(i)
		if d != nil {
			return nil, d
		}
		f := q.Fact()
		if m := spokenFor(commits, q); m != nil {
			f.Move = m.Move
		}
		facts = append(facts, f)
	}
	return facts, nil
}

// spokenFor returns the last of the moves before a quote was read, or nil.
func spokenFor(commits []*move, q ledger.Quote) *move {
	m, _ := seq.Last(commits, func(m *move) bool { return m.Index < q.View.Moves })
	return m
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
	var why *verify.Doubt
	for _, v := range slices.Backward(views) {
		var found []ledger.Quote
		for _, q := range v.Quotes(seq.Filter(v.Spans, func(span string) bool { return sought(c, words.Split(span)) >= 0 })...) {
			switch d := p.meets(c, q, commits); {
			case d == nil:
				found = append(found, q)
			case d.Settled && len(commits) > 0:
				return ledger.Quote{}, d // one line that denies it outweighs any that agree
			default:
				why = d
			}
		}
		// The line that is most like the task's own words is the best to quote.
		keys := words.Keys(p.task.Text)
		if best, _ := seq.Best(found, func(q ledger.Quote) int { return 1 + len(keys) - len(keys.Without(words.Keys(q.Text))) }); len(best) > 0 {
			return best[0], nil
		}
	}
	if why == nil && len(commits) > 0 {
		if remark := p.scene(commits[len(commits)-1]).remark(); remark != "" {
			why = doubt("the page does not say %s; it says %s", texts.Quoted(c.Value), texts.Quoted(remark))
		}
	}
	return ledger.Quote{}, cmp.Or(why, doubt("the page does not say %s", texts.Quoted(c.Value)))
}

// meets says why a quote that has a clause's words does not meet it, or returns nil.
func (p *Proof) meets(c task.Clause, q ledger.Quote, commits []*move) *verify.Doubt {
	phrase := words.Split(c.Value)
	before, after, rest := around(q.Text, sought(c, words.Split(q.Text)))
	before, after, rest = before.Without(phrase), after.Without(phrase), rest.Without(phrase)
	denied := words.Negations.In(before) || len(after) == 0 && words.Negations.Is(rest[max(len(rest)-1, 0):]) // as in "Cancelled: no"
	if len(commits) == 0 {
		return when(denied, settled("the page says %s", texts.Quoted(q.Text)))
	}
	m := spokenFor(commits, q)
	if m == nil {
		return doubt("%s was read before %s", texts.Quoted(q.Text), commits[0])
	}
	s, accepted := p.scene(m), p.ledger.Outcome(m.Move).Accepted
	qualified := words.Modals.In(before) || words.Conditions.In(slices.Concat(before, after, rest)) || s.strangers(before) > maxStrangers
	reservation, reserved := seq.First(s.beside(q.Text), reserves)
	switch {
	case slices.ContainsFunc(s.baselines(q.View), func(old *ledger.View) bool { return old.Had(q) || old.HadAllBut(q, phrase) }):
		return doubt("the page already said %s before %s", texts.Quoted(q.Text), m)
	case denied:
		return settled("the page says %s", texts.Quoted(q.Text))
	case strings.HasSuffix(q.Text, "?") && !strings.HasSuffix(c.Value, "?"), qualified && !s.looks():
		return doubt("%s does not say that it is done", texts.Quoted(q.Text))
	case reserved && q.View == s.led && !s.looks():
		return doubt("the page says %s, and also %s", texts.Quoted(q.Text), texts.Quoted(reservation))
	case !accepted && p.echoes(m, words.Split(q.Text), phrase):
		return doubt("%s only repeats what errand typed", texts.Quoted(q.Text))
	case !accepted && s.led.URL != q.View.URL && p.lastSeen(q.View.URL, m) == nil:
		return doubt("%s is on another page, and no request shows that %s changed anything", texts.Quoted(q.Text), m)
	}
	return nil
}

// sought returns where in a span the words of an Expect clause begin, or -1.
// Literal words must stand as they are; others in any order.
func sought(c task.Clause, span words.Words) int {
	phrase := words.Split(c.Value)
	if i := span.Index(phrase); i >= 0 {
		return i
	}
	// "says the order was placed" reports the page's words, and does not give them.
	phrase = slices.DeleteFunc(phrase, isSmall)
	if c.Literal && len(phrase) == len(words.Split(c.Value)) || len(phrase) == 0 {
		return -1
	}
	at := -1
	for _, w := range phrase {
		i := slices.Index(span, w)
		if i < 0 {
			return -1
		}
		at = max(at, i)
	}
	return at
}

// around returns the words before and after the word at an index, as far as its clause goes, and those of the clauses after that.
func around(span string, at int) (before, after, rest words.Words) {
	parts := clauses(strings.ReplaceAll(span, " and ", ", and "))
	for i, part := range parts {
		w := words.Split(part)
		if at < len(w) {
			return w[:at], w[at+1:], words.Split(strings.Join(parts[i+1:], " "))
		}
		at -= len(w)
	}
	return nil, nil, nil
}

// echoes reports whether a span holds typed text where proof should be. Text
// that a later click made the page keep, such as a new list item, is no echo.
func (p *Proof) echoes(m *move, span, phrase words.Words) bool {
	return slices.ContainsFunc(p.moves(), func(typed *move) bool {
		text := words.Split(typed.Action.Text)
		sentLater := typed.Index < m.Index && !m.Risky
		return typed.types() && !sentLater && span.Index(text) >= 0 && text.Index(phrase) >= 0
	})
}
