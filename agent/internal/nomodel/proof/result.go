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
	"errand/protocol"
)

// about reports whether a new line can be taken for a move's effect. Servers
// turn things down with a status of 200 and in any words, so an accepted request
// is not enough: the line must say that the move is done, or show its result.
func (p *Proof) about(m *move, q ledger.Quote) bool {
	irreversible := m.Risky || len(p.effects) > 0
	namedForChange := words.Changes.Prefix(words.Split(m.Name())) > 0
	switch {
	case p.announces(m, q):
		return true
	case irreversible && !p.ledger.Outcome(m.Move).Accepted:
		return false // it may be a dialog's
	case !m.Risky && !p.changes() && !namedForChange:
		return true // the task only asks for a press, and this is what came of it
	}
	return p.displays(m, q)
}

// announces reports whether a line says that a move is done. Thanks do so only
// if they are for what the task names, or the page has nothing else to say.
func (p *Proof) announces(m *move, q ledger.Quote) bool {
	span := words.Split(q.Text)
	thanks := words.Thanks.Prefix(span)
	switch rest := span[thanks:]; {
	case accomplished(rest, p.verbs(m)), words.States.In(rest) && p.shares(rest) > 0:
		return true
	case thanks == 0 || words.Sentences.In(rest):
		return false
	default:
		return p.shares(rest) > 0 || p.remark(m, q) == ""
	}
}

// displays reports whether a line that is no message shows a move's result, as a
// new row does. On another page every line is new, so it must have the task's words.
func (p *Proof) displays(m *move, q ledger.Quote) bool {
	if p.prose(q.Text) || p.remark(m, q) != "" {
		return false
	}
	span := words.Split(q.Text)
	samePage := q.View.URL == m.Before.URL && m.Receipt.Changes.URL == ""
	hasTypedText := slices.ContainsFunc(p.moves(), func(typed *move) bool { return span.Index(words.Split(typed.Action.Text)) >= 0 })
	return samePage || p.shares(span) >= 2 || hasTypedText
}

// remark returns a new message, other than the quote, that does not say that the move is done.
func (p *Proof) remark(m *move, q ledger.Quote) string {
	baselines := p.baselines(m, q)
	remark, _ := seq.First(q.View.Spans, func(span string) bool {
		had := func(old *ledger.View) bool { return old.Had(q.View.Quote(span)) }
		return span != q.Text && p.prose(span) && !accomplished(words.Split(span), p.verbs(m)) && !slices.ContainsFunc(baselines, had)
	})
	return remark
}

// prose reports whether a line is an English sentence of the page's own, and not a label, a row or the task's words.
func (p *Proof) prose(span string) bool {
	w := words.Split(span)
	stops := strings.HasSuffix(span, ".") || strings.HasSuffix(span, "!")
	small := slices.ContainsFunc(w, func(word string) bool { return len(word) > 2 && words.Small.Is(words.Words{word}) })
	sentence := words.Sentences.In(w) || stops && small
	return sentence && !isRow(span) && !p.task.Mentions(span)
}

func isRow(span string) bool { return strings.Contains(span, "\t") }

// shares counts the words that a span has in common with the task.
func (p *Proof) shares(span words.Words) int { return likeness(p.task.Text, words.Keys(span.String())) }

// turnsDown reports whether a line turns down something that the task names, in words that are not the task's.
func (p *Proof) turnsDown(span string) bool {
	w := words.Split(span)
	refuses := words.Denials.In(w) && !words.Denials.In(words.Split(p.task.Text))
	return refuses && !isRow(span) && p.shares(w) > 0 && p.changes()
}

// changes reports whether the task asks for a change. An English instruction
// with a verb that errand does not know counts as one, unless it asks something too.
func (p *Proof) changes() bool {
	if slices.ContainsFunc(p.task.Clauses, task.Clause.Alters) {
		return true
	}
	english := slices.ContainsFunc(words.Split(p.task.Text), func(w string) bool { return w == "the" || w == "my" || w == "to" })
	asks := p.task.Has(task.Ask) || strings.Contains(p.task.Text, "?")
	return english && p.task.Has(task.Do) && !asks
}

// unmet finds a change that was not made as it was asked for: none at all, or one
// without a number or a quotation that the task gives.
func (p *Proof) unmet(commits []*move, quotes []ledger.Quote) *verify.Doubt {
	if !p.changes() {
		return nil
	}
	if len(commits) == 0 {
		return doubt("the task reads as a change, and no step made one")
	}
	met := p.touched()
	for _, q := range quotes {
		met = append(met, words.Keys(q.Text+" "+q.View.URL)...)
	}
	for _, m := range p.moves() {
		met = append(met, words.Keys(m.Before.URL+" "+m.Action.URL+" "+m.Action.Key+" "+m.Action.Secret+" "+strings.Join(m.Action.Files, " "))...)
		// In a list, the control's own row says which one it was, and the other rows say nothing.
		c := m.Receipt.Control
		forWholePage := c == nil && !m.Answers || c != nil && c.Context == ""
		byPosition := m.Action.At != nil || m.Action.Op == protocol.OpDrag
		if m.Risky && forWholePage || byPosition {
			met = append(met, words.Keys(strings.Join(m.Before.Spans, " "))...)
			for _, c := range m.Offered {
				if c.Kind == protocol.KindField && c.Context == "" {
					met = append(met, words.Keys(c.Value)...) // the page filled it in, as a reply's address
				}
			}
		}
	}
	for _, value := range p.task.Values() {
		if !words.Keys(value).Within(met) {
			return doubt("no step and no evidence has %s, which the task names", texts.Quoted(value))
		}
	}
	return nil
}
