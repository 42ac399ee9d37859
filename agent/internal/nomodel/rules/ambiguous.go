package rules

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// A label may name an effect that it does not have. A control that is found to be such is pressed, and its request decides.

func (s scene) isAmbiguous(v verb, inMenu bool) bool {
	l := s.label
	// An ellipsis promises a question first, whatever the page says of the effect.
	trailsOff := strings.HasSuffix(l.shown, "…") || strings.HasSuffix(l.shown, "...")
	if trailsOff && !s.control.Submits && !s.posts() && s.control.Question == "" {
		return true
	}
	// In "Rate berechnen" the first word is a noun. What "Run" does is up to the text above it.
	describes := v.Kind != words.Sure && len(l.verbs) == 1 && l.text.Ends(words.Plain)
	runsQuery := is("runs", l.shown) && s.form.typed > 0
	if (describes || runsQuery || s.postsToLookUp()) && !s.notice().warns {
		return true
	}
	return (s.mayNotMean(v, inMenu) || s.mayOnlyAsk(v)) && !s.showsCommitment()
}

// mayNotMean reports whether a label's verb as often stands for something harmless: "Remove" among bookmarks, "Reserve" or "Buy"
// that leads to the checkout, "Rate" that opens a form, and one that is part of a name, heads a column or stands in a site's menu.
func (s scene) mayNotMean(v verb, inMenu bool) bool {
	l := s.label
	switch {
	case slices.ContainsFunc(l.verbs, func(v verb) bool { return destroys(v.Class) }):
		return len(l.verbs) == 1 && len(thingsIn(l.text)) == 0 && s.amongKept()
	case s.control.Heads && !slices.Contains(thingsIn(l.text), everything), s.control.Landmark == "navigation" && len(amountsIn(l.shown)) == 0:
		return true
	case v.Class == words.Pay && len(amountsIn(l.shown)) > 0:
		return l.text.Starts(words.Save) && v.Kind != words.Sure
	case v.Class == words.Pay:
		return v.Kind != words.Sure || s.control.Landmark == "search" || l.text.Ends(words.Topic) || l.text.Size() == 1 && l.text.Has(words.Shop) || s.fillsCart()
	}
	leads := v.clause.Starts(v.Class) || v.Kind == words.Sure && (v.VerbLast || v.Unspaced || v.Class == words.Agree)
	counts := len(l.text.Clauses()) > 1 && texts.Numeric(l.shown)
	return v.Kind == words.InForm && !s.followsFile() || !l.isPure() && (inMenu || counts || !leads || l.text.Ends(words.Topic, words.Plain))
}

// mayOnlyAsk reports whether a control may only put a question to the site: one on a page for looking things up,
// and a bare "Send" that signs in or posts a few short fields. What destroys may do so without a request.
func (s scene) mayOnlyAsk(v verb) bool {
	l, f := s.label, s.form
	bare := v.Class == words.Send && len(thingsIn(l.text)) == 0 && l.text.Size() <= 2
	shortFields := (f.passwords == 1 || s.posts() && f.typed > 0) && !s.takesMessage()
	return bare && shortFields || s.isForLookUps() && !destroys(v.Class) && (f.entries > 0 || !l.isPure())
}

// takesMessage reports whether a field of the control's form is named for words to someone.
func (s scene) takesMessage() bool {
	return slices.ContainsFunc(s.fields(), func(f protocol.Field) bool { return fieldWords(f).Has(words.Message, words.Chat) })
}

// fillsCart reports whether the control's form posts to the adding of something to a cart.
func (s scene) fillsCart() bool {
	names := codeNames(pathOf(s.form.action))
	return s.posts() && among("carts", names...) && among("adds", names...)
}

// followsFile reports whether a file was chosen just before, which a widget may keep outside any field.
func (s scene) followsFile() bool { return s.Previous != nil && s.Previous.Kind == protocol.KindFile }

// postsToLookUp reports whether the control's form goes to an address that is named for reading.
func (s scene) postsToLookUp() bool {
	names := codeNames(pathOf(s.form.action))
	return s.posts() && len(names) > 0 && namesReading(names[len(names)-1])
}
