package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// about reports whether a new line can be taken for a deed's effect. Servers
// turn things down with a status of 200 and in any words, so an accepted request
// is not enough: the line must say that the deed is done, or show its result.
func (l *Ledger) about(d *Deed, q Quote) bool {
	accepted := l.outcome(d).accepted
	switch {
	case l.announces(d, q):
		return true
	case !accepted && (d.Irreversible || len(l.effects) > 0):
		return false // it may be a dialog's
	case !d.Irreversible && !l.changes() && words.Changes.Prefix(words.Split(d.name())) == 0:
		return true // the task only asks for a press, and this is what came of it
	}
	return l.displays(d, q)
}

// announces reports whether a line says that a deed is done. Thanks do so only
// if they are for what the task names, or the page has nothing else to say.
func (l *Ledger) announces(d *Deed, q Quote) bool {
	span := words.Split(q.Text)
	thanks := words.Thanks.Prefix(span)
	switch rest := span[thanks:]; {
	case accomplished(rest, l.verbs(d)), words.States.In(rest) && l.shares(rest) > 0:
		return true
	case thanks == 0 || words.Sentences.In(rest):
		return false
	default:
		return l.shares(rest) > 0 || l.remark(d, q) == ""
	}
}

// displays reports whether a line that is no message shows a deed's result, as a
// new row does. On another page every line is new, so it must have the task's words.
func (l *Ledger) displays(d *Deed, q Quote) bool {
	if l.prose(q.Text) || l.remark(d, q) != "" {
		return false
	}
	span := words.Split(q.Text)
	return q.view.url == d.before.url && d.Receipt.Changes.URL == "" || l.shares(span) >= 2 || slices.ContainsFunc(l.deeds, func(typed *Deed) bool {
		return span.Index(words.Split(typed.Action.Text)) >= 0
	})
}

// remark returns a new message, other than the quote, that does not say that the deed is done.
func (l *Ledger) remark(d *Deed, q Quote) string {
	baselines := l.baselines(d, q)
	for _, span := range q.view.Spans {
		if span != q.Text && l.prose(span) && !accomplished(words.Split(span), l.verbs(d)) &&
			!slices.ContainsFunc(baselines, func(old *View) bool { return old.had(q.view.Quote(span)) }) {
			return span
		}
	}
	return ""
}

// prose reports whether a line is an English sentence of the page's own, and not a label, a row or the task's words.
func (l *Ledger) prose(span string) bool {
	w := words.Split(span)
	stops := strings.HasSuffix(span, ".") || strings.HasSuffix(span, "!")
	small := slices.ContainsFunc(w, func(word string) bool { return len(word) > 2 && words.Small.Is(words.Words{word}) })
	return (words.Sentences.In(w) || stops && small) && !strings.Contains(span, "\t") && !l.task.Mentions(span)
}

// shares counts the words that a span has in common with the task.
func (l *Ledger) shares(span words.Words) int {
	keys := words.Keys(span.String())
	return len(keys) - len(keys.Without(words.Keys(l.task.Text)))
}

// rebuffs reports whether a line turns down something that the task names, in words that are not the task's.
func (l *Ledger) rebuffs(span string) bool {
	w := words.Split(span)
	return words.Rebuffs.In(w) && !strings.Contains(span, "\t") && !words.Rebuffs.In(words.Split(l.task.Text)) && l.shares(w) > 0 && l.changes()
}

// changes reports whether the task asks for a change. An English instruction
// with a verb that errand does not know counts as one, unless it asks something too.
func (l *Ledger) changes() bool {
	if slices.ContainsFunc(l.task.Clauses, task.Clause.Alters) {
		return true
	}
	english := slices.ContainsFunc(words.Split(l.task.Text), func(w string) bool { return w == "the" || w == "my" || w == "to" })
	return english && l.task.Has(task.Do) && !l.task.Has(task.Ask) && !strings.Contains(l.task.Text, "?")
}

// unmet finds a change that was not made as it was asked for: none at all, or one
// without a number or a quotation that the task gives.
func (l *Ledger) unmet(commits []*Deed, quotes []Quote) *Doubt {
	if !l.changes() {
		return nil
	}
	if len(commits) == 0 {
		return doubt("the task reads as a change, and no step made one")
	}
	met := l.touched()
	for _, q := range quotes {
		met = append(met, words.Keys(q.Text+" "+q.view.url)...)
	}
	for _, d := range l.deeds {
		met = append(met, words.Keys(d.before.url+" "+d.Action.URL+" "+d.Action.Key+" "+d.Action.Secret+" "+strings.Join(d.Action.Files, " "))...)
		// In a list, the control's own row says which one it was, and the other rows say nothing.
		if c := d.Receipt.Control; d.Irreversible && (c == nil && !d.Answers || c != nil && c.Context == "") || d.Action.At != nil || d.Action.Op == protocol.OpDrag {
			met = append(met, words.Keys(strings.Join(d.before.Spans, " "))...)
			for _, c := range d.offered {
				if c.Kind == protocol.KindField && c.Context == "" {
					met = append(met, words.Keys(c.Value)...) // the page filled it in, as a reply's address
				}
			}
		}
	}
	for _, value := range l.task.Values() {
		if len(words.Keys(value).Without(met)) > 0 {
			return doubt("no step and no evidence has %s, which the task names", quoted(value))
		}
	}
	return nil
}
