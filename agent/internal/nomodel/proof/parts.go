package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// undone finds a part of the task for which nothing was sent.
func (p *Proof) undone() *verify.Doubt {
	parts := slices.Concat(seq.Map(seq.Filter(p.task.Clauses, task.Clause.Alters), objects)...)
	if len(parts) > 0 && !slices.ContainsFunc(p.moves(), (*move).inputs) {
		return doubt("the task asks for a change, and nothing was sent")
	}
	if d := p.unopened(); d != nil {
		return d
	}
	for _, effect := range p.effects {
		had := slices.ContainsFunc(p.moves(), func(m *move) bool {
			// The gate may find harmless a Save that changes a phone number, or a switch that ends a newsletter.
			mild := effect == "credentials" || effect == "cancel" && m.Action.Op == protocol.OpUncheck
			return slices.Contains(m.effects, effect) || mild && p.ledger.Outcome(m.Move).Accepted
		})
		if !had && (len(parts) > 0 || !p.task.Has(task.Ask)) {
			return doubt("the task asks to %s, and no step did that", strings.ReplaceAll(effect, "_", " "))
		}
	}
	if len(parts) < 2 {
		return nil
	}
	touched := p.touched()
	for i, part := range parts {
		others := words.Keys(strings.Join(slices.Delete(slices.Clone(parts), i, i+1), " "))
		own := words.Keys(part).Without(others)
		// A number tells one invoice from another better than any word does.
		if numbers := seq.Filter(own, words.Numeric); len(numbers) > 0 {
			own = numbers
		}
		if len(own) > 0 && !touched.Meets(own) {
			return doubt("no step did this part of the task: %s", texts.Quoted(part))
		}
	}
	return nil
}

// unopened finds a task that ends by opening or pressing something, when the run did not.
// A number that it names must be on the control, or on the page that came up.
func (p *Proof) unopened() *verify.Doubt {
	if len(p.task.Clauses) == 0 {
		return nil
	}
	c := p.task.Clauses[len(p.task.Clauses)-1]
	if c.Kind != task.Open && c.Kind != task.Search && c.Kind != task.Download && !c.Inputs() {
		return nil
	}
	if len(p.moves()) == 0 {
		return doubt("no step was taken for %s", texts.Quoted(c.Text))
	}
	if c.Kind != task.Open || strings.Contains(c.Target, "://") {
		return nil
	}
	reached := p.touched()
	for _, span := range seq.Filter(p.ledger.LastView().Spans, p.ledger.IsNew) {
		reached = append(reached, words.Split(span)...)
	}
	if slices.ContainsFunc(words.Split(c.Target), func(w string) bool { return words.Numeric(w) && !reached.Has(w) }) {
		return doubt("nothing shows that this is the right one: %s", texts.Quoted(c.Text))
	}
	return nil
}

var nextObject = texts.Pattern(`(?:,? and|,) ((?:the|my) |[\p{Lu}\d"“#])`)

// objects cuts "delete Ann and Bob" into one part for each thing to change.
// A clause that carries a message or a value stays whole.
func objects(c task.Clause) []string {
	w := words.Split(c.Text)
	if c.Value != "" || slices.ContainsFunc([]string{"with", "saying", "that", "to"}, w.Has) {
		return []string{c.Text}
	}
	return strings.Split(nextObject().ReplaceAllString(c.Text, "\n$1"), "\n")
}

// touched returns the stems of all that the run gave input to, and of what that brought up.
func (p *Proof) touched() words.Words {
	var text []string
	for _, m := range seq.Filter(p.moves(), (*move).inputs) {
		text = append(append(text, m.Action.Text), m.Action.Options...)
		if c := m.Receipt.Control; c != nil {
			text = append(text, c.Name, c.Context, c.Text)
		}
		if m.Receipt.Changes.URL == "" {
			text = append(text, m.Receipt.Changes.Appeared...)
		}
	}
	return words.Keys(strings.Join(text, " "))
}
