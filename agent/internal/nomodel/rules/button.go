package rules

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// button judges a press on anything that is not a plain link, a field or a toggle.
func (s scene) button() Ruling {
	if s.label.isBlank() {
		return s.nameless()
	}
	return first(unremarkable(),
		s.byCookies, s.byLabel, s.byDisguise, s.byOpening, s.byAbort, s.byRefusal, s.byFlip,
		s.byHarmlessLabel, s.byPrompt, s.byForm, s.byHints, s.byPrice,
		s.byRecord, s.byEntries, s.byPost, s.byStakes, s.byChoice, s.byObject)
}

func (s scene) nameless() Ruling {
	r := first(Ruling{}, s.byHints, s.byForm)
	startsSearch := r.Risk == protocol.Safe && s.control.Submits && s.searches()
	if r.Risk == protocol.Irreversible || startsSearch {
		return r
	}
	return needsPicture("the control has no name to judge it by")
}

func (s scene) byCookies() (Ruling, bool) {
	consents := !slices.ContainsFunc(s.label.verbs, func(v verb) bool {
		return v.Class != words.Agree && v.Class != words.Grant && v.Class != words.Submit
	})
	answers := len(s.label.verbs) > 0 || s.label.tone != ""
	return safe(answersCookies), consents && answers && s.aboutCookies() && s.form.destination().effect == ""
}

// byLabel judges a control that names an effect.
func (s scene) byLabel() (Ruling, bool) {
	v, ok := gravest(s.label.verbs)
	if !ok || s.onlyOpens() {
		return Ruling{}, false
	}
	acts := s.control.Submits || s.posts()
	inMenu := slices.Contains([]string{"navigation", "banner", "tablist", "contentinfo"}, s.control.Landmark)
	switch {
	case s.holdsContent() && !acts && (v.Kind != words.Sure || !destroys(v.Class) || !s.label.isPure()):
		return unremarkable(), true
	case v.Class == words.Delete && len(s.label.verbs) == 1 && s.inCart():
		return safe(changesCart), true
	case v.Class == words.Submit:
		return s.generic(v)
	case v.Kind != words.Sure && s.searches() && s.control.Submits:
		return Ruling{}, false
	case v.Kind == words.InForm || v.Kind == words.Likely && inMenu:
		paysAPrice := v.Class == words.Pay && len(s.control.Amounts) > 0 && (len(content(v.clause)) == 0 || len(amountsIn(s.label.shown)) > 0)
		if !s.submits() && s.control.Question == "" && !paysAPrice {
			return Ruling{}, false
		}
	}
	return irreversible(s.withMoney(v.Class), "the control says %s", quote(s.label.shown)).ambiguousIf(s.isAmbiguous(v, inMenu)), true
}

// withMoney makes a payment of sending or signing up, where money goes along.
func (s scene) withMoney(effect words.Class) words.Class {
	money := s.form.effect == words.Pay || len(amountsIn(s.label.shown)) > 0
	if money && (effect == words.Send || effect == words.Agree || effect == words.Submit) {
		return words.Pay
	}
	return effect
}

// generic judges "Submit" and "Confirm", which leave it to their surroundings what they do.
func (s scene) generic(v verb) (Ruling, bool) {
	r := first(unremarkable(), s.byPrompt, s.byForm)
	foretells := s.prompt().effect != "" || len(s.control.Amounts) > 0
	switch {
	case r.Final:
		return r, true
	case v.Kind == words.InForm && !s.submits() && s.control.Question == "" && !foretells:
		return r, true
	case s.form.method == "get" && s.control.Submits:
		return unremarkable(), true
	case s.control.Question != "" && s.prompt().adjustsView():
		return unremarkable(), true
	}
	effect := words.Submit
	if p := readPrompt(s.control.Heading, nil); p.effect != "" {
		effect = p.effect
	} else if len(s.control.Amounts) > 0 {
		effect = words.Pay
	}
	return irreversible(s.withMoney(effect), "the control says %s", quote(s.label.shown)).ambiguousIf(s.form.entries > 0 && !s.showsCommitment() && (effect != words.Pay || s.isForLookUps())), true
}

// holdsContent reports whether the control is named by what it shows, not by what it does.
func (s scene) holdsContent() bool {
	return slices.Contains([]string{"tab", "treeitem", "row", "cell", "gridcell", "columnheader", "option", "listitem", "article", "heading"}, s.control.Role)
}

// onlyOpens reports whether the control declares a menu or dialog, whose own
// controls are judged in their turn. Inside a dialog, the same markup closes it.
func (s scene) onlyOpens() bool {
	return s.control.Opens && !s.control.Submits && !s.posts() && (s.control.Question == "" || len(s.label.verbs) == 0 && s.label.tone != words.Affirm)
}

func (s scene) byOpening() (Ruling, bool) {
	if len(s.label.verbs) > 0 {
		return unremarkable(), s.onlyOpens()
	}
	return safe("it only opens or closes a menu or panel"), s.onlyOpens()
}

func (s scene) byDisguise() (Ruling, bool) {
	if !misnamed(s.control) || s.onlyOpens() || s.holdsContent() {
		return Ruling{}, false
	}
	if r := first(Ruling{}, s.byPrompt, s.byForm, s.byHints); r.Risk == protocol.Irreversible {
		return r, true
	}
	r := uncertain("the control is named %s but shows %s", quote(s.control.Name), quote(s.control.Text))
	r.NeedsPicture = true
	return r, true
}

// byHints reads the names that the page's own code has for the control.
func (s scene) byHints() (Ruling, bool) {
	hints := s.hints()
	for _, m := range hints.Find(verbClasses()...) {
		telling := destroys(m.Class) && m.Kind != words.Said || m.Kind == words.Sure && slices.Contains([]words.Class{words.Pay, words.Send, words.Publish}, m.Class)
		backsOut := m.Class == words.Cancel && hints.Has(words.Abort) && !hints.Has(words.Thing)
		costsNothing := hints.Has(words.Scratch) || m.Class == words.Delete && s.inCart()
		if telling && (m.Kind == words.Sure || s.label.isSymbol()) && !backsOut && !costsNothing && !s.holdsContent() {
			return irreversible(m.Class, "its markup says %s", quote(s.control.Hints)), true
		}
	}
	return uncertain("the page styles %s as dangerous", quote(s.label.shown)), hints.Has(words.Danger)
}

// byPrice catches a button that says what it costs, and not that it buys.
func (s scene) byPrice() (Ruling, bool) {
	billed := len(s.control.Amounts) > 0 && (s.surroundings().Has(words.Billing) || s.hints().Has(words.Primary))
	if billed && s.control.Role == "button" && s.label.text.Size() > 1 && !s.label.text.Has(words.Billing, words.View, words.Card) &&
		(s.label.tone == "" || s.label.tone != words.Next && s.surroundings().Has(words.Billing)) {
		return uncertain("%s is the main button beside a price, or beside a card to charge", quote(s.label.shown)), true
	}
	priced := len(amountsIn(s.label.shown)) == 1 && s.control.Role == "button" && s.label.text.Size() <= maxCommandWords/2
	if !priced || s.label.text.Has(words.Limit, words.View) || s.searches() {
		return Ruling{}, false
	}
	if s.posts() || s.label.tone == words.Next || s.label.tone == words.Affirm {
		return irreversible(words.Pay, "the control says %s", quote(s.label.shown)), true
	}
	return unclear("%s names a price", quote(s.label.shown)), true
}

// byPost catches a request that changes something, in words that no list knows.
func (s scene) byPost() (Ruling, bool) {
	known := s.label.tone == words.Next || s.label.tone == words.Save || s.label.text.Has(words.View) || strings.Trim(s.label.text.String(), "0123456789 ") == ""
	return unclear("%s posts to the server, and its name does not say what for", quote(s.label.shown)), s.posts() && !known
}

func (s scene) byObject() (Ruling, bool) {
	return unclear("%s does something that no word list knows", quote(s.label.shown)), s.label.actsOnThing() && !s.holdsContent()
}
