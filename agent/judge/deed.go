package judge

import (
	"slices"

	"errand/agent/internal/nomodel/words"
)

// A deed is an effect that a clause speaks of: the verb, and the clause around it.
type deed struct {
	words.Match
	clause words.Text
}

// verbClasses are all that a verb can be, in the order that wins a tie.
func verbClasses() []words.Class {
	return append(words.Effects(), words.Abort, words.SignIn, words.Decline, words.Affirm, words.Next, words.Browse, words.Save)
}

func isEffect(c words.Class) bool { return slices.Contains(words.Effects(), c) }

func destroys(c words.Class) bool { return c == words.Delete || c == words.Cancel }

// mentioned returns the effects that a clause names, whatever it says of them.
func mentioned(clause words.Text) []deed {
	var deeds []deed
	for _, m := range clause.Find(verbClasses()...) {
		d := deed{m, clause}
		isNoun := (m.Kind == words.Likely || m.Kind == words.InForm) && (!d.standsAsVerb() || d.near(words.Topic) || d.Unspaced && !d.VerbLast && len(deeds) > 0 && deeds[0].Class != words.Submit)
		if isEffect(m.Class) && !isNoun {
			deeds = append(deeds, d)
		}
	}
	return deeds
}

// commanded returns the effects that a label or an address calls for.
func commanded(text words.Text) []deed {
	var deeds []deed
	for _, clause := range text.Clauses() {
		for _, d := range mentioned(clause) {
			if d.Kind != words.Said && !d.negated() && !d.lookedAt() && !d.costsNothing() {
				deeds = append(deeds, d)
			}
		}
	}
	return deeds
}

// gravest returns the deed that shows most, and of equals the worst.
func gravest(deeds []deed) (deed, bool) {
	if len(deeds) == 0 {
		return deed{}, false
	}
	rank := func(d deed) int {
		rank := slices.Index(words.Effects(), d.Class)
		if d.Kind == words.InForm {
			rank += len(words.Effects())
		}
		return rank
	}
	return slices.MinFunc(deeds, func(a, b deed) int { return rank(a) - rank(b) }), true
}

// standsAsVerb tells "Book now" from "Address book".
func (d deed) standsAsVerb() bool {
	before, after := d.clause.Before(d.Match), d.clause.After(d.Match)
	leads := before.Size() == 0 || before.Ends(words.Filler, words.Affirm, words.Next, words.Submit, words.Not)
	trails := len(after.Besides(words.Filler, words.Not)) == 0
	return leads && !d.Follows() || trails && (d.VerbLast || d.Unspaced)
}

// near reports whether a phrase of the class follows the verb closely, as
// "history" does in "order history" and "order status history".
func (d deed) near(class words.Class) bool {
	after := d.clause.After(d.Match)
	return after.Starts(class) || after.Size() <= 2 && after.Ends(class) && !after.Starts(words.Article)
}

func (d deed) negated() bool {
	return d.clause.Starts(words.Without) && d.Start > 0 || d.governedBy(words.Not)
}

func (d deed) governedBy(class words.Class) bool {
	return d.clause.Before(d.Match).Has(class) || d.VerbLast && d.clause.After(d.Match).Has(class)
}

// lookedAt tells "How to delete" and "Show delete options" from "Delete".
func (d deed) lookedAt() bool {
	before, after := d.clause.Before(d.Match), d.clause.After(d.Match)
	switch {
	case d.governedBy(words.About):
		return true
	case d.VerbLast:
		return after.Ends(words.Browse) || d.Unspaced && after.Starts(words.Browse)
	case d.Unspaced && before.Ends(words.Browse):
		return true
	}
	for _, m := range before.Find(words.Filler, words.Article, words.Browse) {
		if m.Class == words.Browse {
			return len(before.Before(m).Besides(words.Filler, words.Article)) == 0
		}
	}
	return false
}

// costsNothing tells "Remove filter" and "Remove from cart" from "Remove member".
func (d deed) costsNothing() bool {
	if !destroys(d.Class) || d.clause.Has(words.Warning) {
		return false
	}
	classes := []words.Class{words.Thing, words.Scratch, words.Cart}
	if d.Class == words.Cancel {
		slices.Reverse(classes) // a reply is deleted once sent, and cancelled before
	}
	cheap, dear := false, false
	for _, m := range d.clause.Find(classes...) {
		outside := m.End <= d.Start || m.Start >= d.End
		switch {
		case m.Class == words.Cart && outside && d.Class == words.Delete:
			return !slices.ContainsFunc(d.things(), isGrave)
		case m.Class == words.Scratch && outside:
			cheap = true
		case m.Class == words.Thing && m.Kind != everything:
			dear = true
		}
	}
	return cheap && !dear
}

// The kinds of thing that code knows by name.
const (
	account    = "account"
	project    = "project"
	everything = "all"
)

// isGrave reports whether losing a thing takes much else with it.
func isGrave(thing string) bool { return thing == account || thing == project }

// things returns the kinds of thing that the deed is done to: the draft, and
// not the account, in "delete the draft from my account" and "the account's draft".
func (d deed) things() []string {
	var kinds []string
	found := d.clause.Find(words.Thing)
	for i, m := range found {
		if m.Kind == everything {
			kinds = append(kinds, m.Kind)
			continue
		}
		if i+1 < len(found) && found[i+1].Kind != everything && modifies(d.clause.Slice(m.End, found[i+1].Start)) {
			continue
		}
		if !d.isPlace(m) {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

// modifies reports whether what stands between two things makes the first describe the second.
func modifies(between words.Text) bool {
	return between.Len() == 0 || between.Len() == 1 && slices.Contains([]string{"s", "の", "的"}, between.String())
}

func (d deed) isPlace(thing words.Match) bool {
	if thing.Follows() {
		return d.clause.After(thing).Starts(words.Place)
	}
	from := 0
	if thing.Start >= d.End {
		from = d.End
	} else if thing.Start >= d.Start {
		return false
	}
	return d.clause.Slice(from, thing.Start).Has(words.Place, words.Aside)
}

func thingsIn(text words.Text) []string {
	var kinds []string
	for _, m := range text.Find(words.Thing) {
		kinds = append(kinds, m.Kind)
	}
	return kinds
}

// content returns the words that name something in particular.
func content(text words.Text) []string {
	return text.Besides(append(verbClasses(), words.Thing, words.Article, words.Filler, words.Place, words.And, words.Warning, words.Doubt)...)
}
