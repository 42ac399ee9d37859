package proof

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A page confirms the wrong change as readily as the right one. These checks
// find something that the task names and a page offered, and that the run passed over.

// passedOver returns the doubt for the first such thing.
func (p *Proof) passedOver(commits []*move, quotes []ledger.Quote) *verify.Doubt {
	a := p.demand()
	a.met = append(p.touched(), p.pointedAt()...)
	lost := func(m *move) *verify.Doubt { return p.lost(a, m) }
	if d := cmp.Or(firstDoubt(p.moves(), a.otherRow), firstDoubt(commits, lost)); d != nil && len(commits) > 0 {
		return d
	}
	for _, q := range quotes {
		a.met = append(a.met, words.Keys(q.Text)...)
	}
	if d := firstDoubt(p.moves(), a.otherOption); d != nil && len(commits) > 0 && p.changes() {
		return d
	}
	for _, v := range p.ledger.Views() {
		a.met = append(a.met, words.Keys(v.Page.Title+" "+v.URL)...)
	}
	if d := p.otherThing(a, commits); d != nil || len(commits) == 0 {
		return d
	}
	return p.otherName(a)
}

// pointedAt returns the stems of the controls that were only hovered over, scrolled to or dropped on.
func (p *Proof) pointedAt() (stems words.Words) {
	for _, s := range p.ledger.Steps() {
		ref := s.Action.To.Ref
		if ledger.Passive(s.Op) {
			ref = s.Action.Target.Ref
		}
		if s.Receipt != nil && ref != "" {
			c := s.Of.Control(ref)
			stems = append(stems, words.Keys(c.Name+" "+c.Context)...)
		}
	}
	return stems
}

// A demand is what a task names, and what the run has met.
type demand struct {
	// stems are the task's words in order, without the small ones and those that it rules out.
	stems words.Words
	// names are those of them that are capitalized or are numbers.
	names words.Words
	// relative says that it picks by a word such as "newest".
	relative bool
	met      words.Words
}

func (p *Proof) demand() demand {
	a := demand{relative: words.Relative.In(words.Split(p.task.Text))}
	for _, c := range p.task.Clauses {
		if c.Kind == task.Expect {
			continue
		}
		for part := range strings.SplitSeq(c.Text, ",") {
			// The empty word keeps a label from being found across two parts.
			a.stems = append(append(a.stems, stems(wanted(words.Split(part)))...), "")
		}
		for i, w := range strings.Fields(c.Text) {
			if i > 0 && strings.ContainsFunc(w, unicode.IsUpper) || words.Numeric(w) {
				a.names = append(a.names, words.Keys(w)...)
			}
		}
	}
	return a
}

// wanted cuts words off where they begin to rule something out.
func wanted(said words.Words) words.Words {
	for i := 0; i < len(said); i++ {
		if n := words.Regrets.Prefix(said[i:]); n > 0 {
			i += n - 1
		} else if words.Exclusions.Prefix(said[i:]) > 0 {
			return said[:i]
		}
	}
	return said
}

func stems(said words.Words) words.Words { return seq.Map(withoutSmall(said), words.Stem) }

// says reports whether a label stands in the task, word for word.
func (a demand) says(label string) bool {
	said := words.Split(label)
	return !words.Relative.Is(said) && a.stems.Index(stems(said)) >= 0
}

// missed reports whether a label stands in the task and the run has not met it.
func (a demand) missed(label string) bool {
	return a.says(label) && !words.Keys(label).Within(a.met)
}

// otherRow finds a twin of a move's control whose row has a number from the task, or
// all of the task's words that the move's row has, and more.
func (a demand) otherRow(m *move) *verify.Doubt {
	c := m.Receipt.Control
	if c == nil || c.Context == "" || a.relative {
		return nil
	}
	asked := func(context string) words.Words { return seq.Filter(words.Keys(context), a.stems.Has) }
	for _, twin := range m.Offered {
		if twin.Role != c.Role || twin.Name != c.Name {
			continue
		}
		more := asked(twin.Context).Without(a.met)
		if slices.ContainsFunc(more, func(w string) bool { return len(w) > 2 && words.Numeric(w) }) {
			return doubt("the task names %s, and no step was for it", texts.Quoted(twin.Context))
		}
		if asked(c.Context).Within(asked(twin.Context)) && (len(more) > 1 || a.names.Meets(more)) {
			return settled("%s was for %s, and the task fits %s better", m, texts.Quoted(c.Context), texts.Quoted(twin.Context))
		}
	}
	return nil
}

// otherOption finds an option or a box that the task names, left unchosen beside a move's control.
func (a demand) otherOption(m *move) *verify.Doubt {
	if !m.onFormButton() {
		return nil
	}
	for _, c := range m.Offered {
		if i := slices.IndexFunc(c.Options, a.missed); i >= 0 && !a.says(c.Value) {
			return settled("the task names %s, and %s was left at %s", texts.Quoted(c.Options[i]), texts.Quoted(c.Name), texts.Quoted(c.Value))
		}
		// As in "Express, $6.00".
		label, _, _ := strings.Cut(strings.NewReplacer(" (", ",", ":", ",", " - ", ",", " – ", ",").Replace(c.Name), ",")
		if c.Kind == protocol.KindToggle && !c.Is(protocol.StateChecked) && a.missed(label) {
			return &verify.Doubt{Reason: "the task names " + texts.Quoted(label) + ", which was left unchecked", Settled: m.Risky}
		}
	}
	return nil
}

// otherThing finds a link, such as a product's, that the task names in two words
// or more, when the run neither took it nor came to a page about it.
func (p *Proof) otherThing(a demand, commits []*move) *verify.Doubt {
	views := p.ledger.Views()
	reached := seq.Filter(views, func(v *ledger.View) bool {
		return v == views[len(views)-1] || slices.ContainsFunc(commits, func(m *move) bool { return v.Moves == m.Index })
	})
	seen := map[string]bool{}
	for _, v := range views {
		for _, c := range v.Page.Controls {
			if c.Href == "" || seen[c.Name] {
				continue
			}
			seen[c.Name] = true
			if len(words.Keys(c.Name)) > 1 && a.missed(c.Name) && !slices.ContainsFunc(reached, func(v *ledger.View) bool { return isAbout(v, c.Name) }) {
				return doubt("the task names %s, which no step and no quote has", texts.Quoted(c.Name))
			}
		}
	}
	return nil
}

// otherName finds a name in the task, such as a sender's, that the run only ever saw among its choices.
func (p *Proof) otherName(a demand) *verify.Doubt {
	for _, name := range words.Split(p.task.Text) {
		if !a.names.Has(words.Stem(name)) || words.Numeric(name) || !a.missed(name) {
			continue
		}
		if slices.ContainsFunc(p.ledger.Views(), func(v *ledger.View) bool { return offers(v, name) }) &&
			!slices.ContainsFunc(p.ledger.Views(), func(v *ledger.View) bool { return v.Count(name) > 0 && !offers(v, name) || holds(v, name) }) {
			return doubt("the task names %s, which no step and no quote has", texts.Quoted(name))
		}
	}
	return nil
}

// isAbout reports whether a view has a name as more than one of its choices.
func isAbout(v *ledger.View, name string) bool {
	n := v.Count(words.Split(name).String())
	return n > 1 || n == 1 && !offers(v, name) || holds(v, name)
}

// offers reports whether a name is on one of the view's buttons or links, or in its row.
func offers(v *ledger.View, name string) bool {
	phrase := words.Split(name)
	return slices.ContainsFunc(v.Page.Controls, func(c protocol.Control) bool {
		return c.Kind == protocol.KindButton && words.Split(c.Name+" "+c.Context).Index(phrase) >= 0
	})
}

// holds reports whether a name is in the value of one of the view's fields or lists.
func holds(v *ledger.View, name string) bool {
	phrase := words.Split(name)
	return slices.ContainsFunc(v.Page.Controls, func(c protocol.Control) bool { return words.Split(c.Value).Index(phrase) >= 0 })
}
