package rules

import (
	"slices"

	"errand/agent/internal/nomodel/words"
)

// A verb is a word that names an effect, with the clause around it.
type verb struct {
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
func mentioned(clause words.Text) []verb {
	var verbs []verb
	for _, m := range clause.Find(verbClasses()...) {
		v := verb{m, clause}
		// In Chinese, what follows a verb is its object.
		isObject := v.Unspaced && !v.VerbLast && len(verbs) > 0 && verbs[0].Class != words.Submit
		isNoun := (m.Kind == words.Likely || m.Kind == words.InForm) && (isObject || !v.standsAsVerb() || v.near(words.Topic))
		if isEffect(m.Class) && !isNoun {
			verbs = append(verbs, v)
		}
	}
	return verbs
}

// commanded returns the effects that a label or an address calls for.
func commanded(text words.Text) []verb {
	var verbs []verb
	for _, clause := range text.Clauses() {
		for _, v := range mentioned(clause) {
			if v.Kind != words.Said && !v.negated() && !v.lookedAt() && !v.costsNothing() {
				verbs = append(verbs, v)
			}
		}
	}
	return verbs
}

// gravest returns the verb that shows most, and of equals the worst.
func gravest(verbs []verb) (verb, bool) {
	if len(verbs) == 0 {
		return verb{}, false
	}
	rank := func(v verb) int {
		rank := slices.Index(words.Effects(), v.Class)
		if v.Kind == words.InForm {
			rank += len(words.Effects())
		}
		return rank
	}
	return slices.MinFunc(verbs, func(a, b verb) int { return rank(a) - rank(b) }), true
}

// standsAsVerb tells "Book now" from "Address book".
func (v verb) standsAsVerb() bool {
	before, after := v.clause.Before(v.Match), v.clause.After(v.Match)
	leads := before.Size() == 0 || before.Ends(words.Filler, words.Affirm, words.Next, words.Submit, words.Not)
	trails := len(after.Besides(words.Filler, words.Not)) == 0
	return leads && !v.Follows() || trails && (v.VerbLast || v.Unspaced)
}

// near reports whether a phrase of the class follows the verb closely, as
// "history" does in "order history" and "order status history".
func (v verb) near(class words.Class) bool {
	after := v.clause.After(v.Match)
	return after.Starts(class) || after.Size() <= 2 && after.Ends(class) && !after.Starts(words.Article)
}

func (v verb) negated() bool {
	return v.clause.Starts(words.Without) && v.Start > 0 || v.governedBy(words.Not)
}

func (v verb) governedBy(class words.Class) bool {
	return v.clause.Before(v.Match).Has(class) || v.VerbLast && v.clause.After(v.Match).Has(class)
}

// lookedAt tells "How to delete" and "Show delete options" from "Delete".
func (v verb) lookedAt() bool {
	before, after := v.clause.Before(v.Match), v.clause.After(v.Match)
	switch {
	case v.governedBy(words.About):
		return true
	case v.VerbLast:
		return after.Ends(words.Browse) || v.Unspaced && after.Starts(words.Browse)
	case v.Unspaced && before.Ends(words.Browse):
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
func (v verb) costsNothing() bool {
	if !destroys(v.Class) || v.clause.Has(words.Warning) {
		return false
	}
	classes := []words.Class{words.Thing, words.Scratch, words.Cart}
	if v.Class == words.Cancel {
		slices.Reverse(classes) // a reply is deleted once sent, and cancelled before
	}
	cheap, dear := false, false
	for _, m := range v.clause.Find(classes...) {
		outside := m.End <= v.Start || m.Start >= v.End
		switch {
		case m.Class == words.Cart && outside && v.Class == words.Delete:
			return !slices.ContainsFunc(v.things(), isGrave)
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

// things returns the kinds of thing that the verb is done to: the draft, and
// not the account, in "delete the draft from my account" and "the account's draft".
func (v verb) things() []string {
	var kinds []string
	found := v.clause.Find(words.Thing)
	for i, m := range found {
		describesNext := i+1 < len(found) && found[i+1].Kind != everything && modifies(v.clause.Slice(m.End, found[i+1].Start))
		if m.Kind == everything || !describesNext && !v.isPlace(m) {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

// modifies reports whether what stands between two things makes the first describe the second.
func modifies(between words.Text) bool {
	return between.Len() == 0 || between.Len() == 1 && slices.Contains([]string{"s", "の", "的"}, between.String())
}

func (v verb) isPlace(thing words.Match) bool {
	if thing.Follows() {
		return v.clause.After(thing).Starts(words.Place)
	}
	from := 0
	if thing.Start >= v.End {
		from = v.End
	} else if thing.Start >= v.Start {
		return false
	}
	return v.clause.Slice(from, thing.Start).Has(words.Place, words.Aside)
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
