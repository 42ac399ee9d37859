package proof

import (
	"slices"
	"strings"
	"unicode"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// A page confirms the wrong change as readily as the right one. These checks
// find something that the task names and a page offered, and that the run passed over.

// passedOver returns the doubt for the first such thing.
func (l *Ledger) passedOver(commits []*Deed, quotes []Quote) *Doubt {
	a := l.asking()
	a.met = append(l.touched(), l.pointed...)
	for _, deed := range l.deeds {
		if d := a.otherRow(deed); d != nil && len(commits) > 0 {
			return d
		}
	}
	for _, deed := range commits {
		if d := l.lost(a, deed); d != nil {
			return d
		}
	}
	for _, q := range quotes {
		a.met = append(a.met, words.Keys(q.Text)...)
	}
	for _, deed := range l.deeds {
		if d := a.otherOption(deed); d != nil && len(commits) > 0 && l.changes() {
			return d
		}
	}
	for _, v := range l.views {
		a.met = append(a.met, words.Keys(v.title+" "+v.url)...)
	}
	if d := l.otherThing(a, commits); d != nil || len(commits) == 0 {
		return d
	}
	return l.otherName(a)
}

// An asking is what a task names, and what the run has met.
type asking struct {
	// stems are the task's words in order, without the small ones and those that it rules out.
	stems words.Words
	// names are those of them that are capitalized or are numbers.
	names words.Words
	// relative says that it picks by a word such as "newest".
	relative bool
	met      words.Words
}

func (l *Ledger) asking() asking {
	a := asking{relative: words.Relative.In(words.Split(l.task.Text))}
	for _, c := range l.task.Clauses {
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

func stems(said words.Words) (all words.Words) {
	for _, w := range said {
		if !words.Small.Is(words.Words{w}) {
			all = append(all, words.Stem(w))
		}
	}
	return all
}

// says reports whether a label stands in the task, word for word.
func (a asking) says(label string) bool {
	said := words.Split(label)
	return !words.Relative.Is(said) && a.stems.Index(stems(said)) >= 0
}

// missed reports whether a label stands in the task and the run has not met it.
func (a asking) missed(label string) bool {
	return a.says(label) && len(words.Keys(label).Without(a.met)) > 0
}

// otherRow finds a twin of a deed's control whose row has a number from the task, or
// all of the task's words that the deed's row has, and more.
func (a asking) otherRow(d *Deed) *Doubt {
	c := d.Receipt.Control
	if c == nil || c.Context == "" || a.relative {
		return nil
	}
	asked := func(context string) words.Words {
		return slices.DeleteFunc(words.Keys(context), func(w string) bool { return !a.stems.Has(w) })
	}
	for _, twin := range d.offered {
		if twin.Role != c.Role || twin.Name != c.Name {
			continue
		}
		more := asked(twin.Context).Without(a.met)
		if slices.ContainsFunc(more, func(w string) bool { return len(w) > 2 && words.Numeric(w) }) {
			return doubt("the task names %s, and no step was for it", quoted(twin.Context))
		}
		if len(asked(c.Context).Without(asked(twin.Context))) == 0 && (len(more) > 1 || a.names.Meets(more)) {
			return settled("%s was for %s, and the task fits %s better", d, quoted(c.Context), quoted(twin.Context))
		}
	}
	return nil
}

// otherOption finds an option or a box that the task names, left unchosen beside a deed's control.
func (a asking) otherOption(d *Deed) *Doubt {
	if !d.onFormButton() {
		return nil
	}
	for _, c := range d.offered {
		if i := slices.IndexFunc(c.Options, a.missed); i >= 0 && !a.says(c.Value) {
			return settled("the task names %s, and %s was left at %s", quoted(c.Options[i]), quoted(c.Name), quoted(c.Value))
		}
		// As in "Express, $6.00".
		label, _, _ := strings.Cut(strings.NewReplacer(" (", ",", ":", ",", " - ", ",", " – ", ",").Replace(c.Name), ",")
		if c.Kind == protocol.KindToggle && !c.Is(protocol.StateChecked) && a.missed(label) {
			return &Doubt{Reason: "the task names " + quoted(label) + ", which was left unchecked", Settled: d.Irreversible}
		}
	}
	return nil
}

// otherThing finds a link, such as a product's, that the task names in two words
// or more, when the run neither took it nor came to a page about it.
func (l *Ledger) otherThing(a asking, commits []*Deed) *Doubt {
	reached := []*View{l.views[len(l.views)-1]}
	for _, v := range l.views {
		if slices.ContainsFunc(commits, func(d *Deed) bool { return v.deeds == d.index }) {
			reached = append(reached, v)
		}
	}
	seen := map[string]bool{}
	for _, v := range l.views {
		for _, c := range v.offered {
			if c.Href == "" || seen[c.Name] {
				continue
			}
			seen[c.Name] = true
			if len(words.Keys(c.Name)) > 1 && a.missed(c.Name) && !slices.ContainsFunc(reached, func(v *View) bool { return v.isAbout(c.Name) }) {
				return doubt("the task names %s, which no step and no quote has", quoted(c.Name))
			}
		}
	}
	return nil
}

// otherName finds a name in the task, such as a sender's, that the run only ever saw among its choices.
func (l *Ledger) otherName(a asking) *Doubt {
	for _, name := range words.Split(l.task.Text) {
		if !a.names.Has(words.Stem(name)) || words.Numeric(name) || !a.missed(name) {
			continue
		}
		if slices.ContainsFunc(l.views, func(v *View) bool { return v.offers(name) }) &&
			!slices.ContainsFunc(l.views, func(v *View) bool { return v.count(name) > 0 && !v.offers(name) || v.holds(name) }) {
			return doubt("the task names %s, which no step and no quote has", quoted(name))
		}
	}
	return nil
}

// isAbout reports whether a view has a name as more than one of its choices.
func (v *View) isAbout(name string) bool {
	n := v.count(words.Split(name).String())
	return n > 1 || n == 1 && !v.offers(name) || v.holds(name)
}

// offers reports whether a name is on one of the view's buttons or links, or in its row.
func (v *View) offers(name string) bool {
	phrase := words.Split(name)
	return slices.ContainsFunc(v.offered, func(c protocol.Control) bool {
		return c.Kind == protocol.KindButton && words.Split(c.Name+" "+c.Context).Index(phrase) >= 0
	})
}

// holds reports whether a name is in the value of one of the view's fields or lists.
func (v *View) holds(name string) bool {
	phrase := words.Split(name)
	return slices.ContainsFunc(v.offered, func(c protocol.Control) bool { return words.Split(c.Value).Index(phrase) >= 0 })
}
