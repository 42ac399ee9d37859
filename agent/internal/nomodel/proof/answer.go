package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
)

// grounded checks a look-up's answer against its quotes.
func (p *Proof) grounded(answer string, quotes []ledger.Quote) *verify.Doubt {
	if len(quotes) == 0 {
		return doubt("no words of the page were quoted for the answer")
	}
	tells := func(q ledger.Quote) bool { return !strings.HasSuffix(q.Text, "?") || !p.task.Mentions(q.Text) }
	if p.task.Has(task.Ask) && !slices.ContainsFunc(quotes, tells) {
		return doubt("%s only asks the question again", texts.Quoted(quotes[0].Text))
	}
	asked := words.Split(p.task.Text)
	var said words.Words
	for _, q := range quotes {
		said = append(said, words.Split(q.Text)...)
	}
	if words.Computed.In(asked) {
		return p.answeredElsewhere(quotes)
	}
	if w, found := seq.First(words.Split(answer), func(w string) bool { return words.Numeric(w) && !said.Has(w) && !asked.Has(w) }); found {
		return doubt("the answer says %s, which none of its quotes does%s", texts.Quoted(w), p.lineWith(w))
	}
	if answer != "" && !words.Keys(said.String()).Meets(words.Keys(answer+" "+p.task.Text)) {
		return doubt("the quotes have no word in common with the answer or the task")
	}
	return p.answeredElsewhere(quotes)
}

// lineWith names the one line of the page that has a word, for a chooser that
// miscounted. It is not taken as the quote, since the answer may be the mistake.
func (p *Proof) lineWith(word string) string {
	lines := seq.Filter(p.ledger.LastView().Spans, func(span string) bool { return words.Split(span).Has(word) })
	if len(lines) != 1 {
		return ""
	}
	return "; it stands only in the line " + texts.Quoted(lines[0])
}

// answeredElsewhere finds a line that the run read, which has two of the
// question's words that the quoted pages lack altogether. One could be chance.
func (p *Proof) answeredElsewhere(quotes []ledger.Quote) *verify.Doubt {
	var lacking words.Words
	for _, c := range p.task.Clauses {
		if c.Kind == task.Ask {
			lacking = append(lacking, words.Keys(c.Target).Without(lacking)...)
		}
	}
	lacking = lacking.Without(p.touched())
	for i, q := range quotes {
		if i == 0 || q.View != quotes[i-1].View {
			lacking = lacking.Without(words.Keys(q.View.Page.Title + " " + strings.Join(q.View.Spans, " ")))
		}
	}
	if len(lacking) < 2 {
		return nil
	}
	for _, v := range p.ledger.Views() {
		for _, span := range v.Spans {
			if !strings.HasSuffix(span, "?") && likeness(span, lacking) > 1 {
				return doubt("the question fits %s better than the page of %s", texts.Quoted(span), texts.Quoted(quotes[0].Text))
			}
		}
	}
	return nil
}
