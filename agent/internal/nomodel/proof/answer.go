package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
)

// grounded checks a look-up's answer against its quotes.
func (l *Ledger) grounded(answer string, quotes []Quote) *Doubt {
	if len(quotes) == 0 {
		return doubt("no words of the page were quoted for the answer")
	}
	tells := func(q Quote) bool { return !strings.HasSuffix(q.Text, "?") || !l.task.Mentions(q.Text) }
	if l.task.Has(task.Ask) && !slices.ContainsFunc(quotes, tells) {
		return doubt("%s only asks the question again", quoted(quotes[0].Text))
	}
	asked := words.Split(l.task.Text)
	var said words.Words
	for _, q := range quotes {
		said = append(said, words.Split(q.Text)...)
	}
	if !words.Computed.In(asked) {
		for _, w := range words.Split(answer) {
			if words.Numeric(w) && !said.Has(w) && !asked.Has(w) {
				return doubt("the answer says %s, which none of its quotes does%s", quoted(w), l.lineWith(w))
			}
		}
	}
	if keys := words.Keys(said.String()); answer != "" && !keys.Meets(words.Keys(answer+" "+l.task.Text)) && !words.Computed.In(asked) {
		return doubt("the quotes have no word in common with the answer or the task")
	}
	return l.answeredElsewhere(quotes)
}

// lineWith names the one line of the page that has a word, for a chooser that
// miscounted. It is not taken as the quote, since the answer may be the mistake.
func (l *Ledger) lineWith(word string) string {
	lines := slices.DeleteFunc(slices.Clone(l.last.Spans), func(span string) bool { return !words.Split(span).Has(word) })
	if len(lines) != 1 {
		return ""
	}
	return "; it stands only in the line " + quoted(lines[0])
}

// answeredElsewhere finds a line that the run read, which has two of the
// question's words that the quoted pages lack altogether. One could be chance.
func (l *Ledger) answeredElsewhere(quotes []Quote) *Doubt {
	var lacking words.Words
	for _, c := range l.task.Clauses {
		if c.Kind == task.Ask {
			lacking = append(lacking, words.Keys(c.Target).Without(lacking)...)
		}
	}
	lacking = lacking.Without(l.touched())
	for i, q := range quotes {
		if i == 0 || q.view != quotes[i-1].view {
			lacking = lacking.Without(words.Keys(q.view.title + " " + strings.Join(q.view.Spans, " ")))
		}
	}
	if len(lacking) < 2 {
		return nil
	}
	for _, v := range l.views {
		for _, span := range v.Spans {
			if !strings.HasSuffix(span, "?") && likeness(v.Quote(span), lacking) > 1 {
				return doubt("the question fits %s better than the page of %s", quoted(span), quoted(quotes[0].Text))
			}
		}
	}
	return nil
}
