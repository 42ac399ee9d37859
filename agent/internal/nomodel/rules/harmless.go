package rules

import (
	"slices"

	"errand/agent/internal/nomodel/words"
)

// The rules here are for labels that sound harmless: Cancel, Decline, Reset, Show.

// byAbort tells a form's or a dialog's own Cancel from the Cancel of an order.
func (s scene) byAbort() (Ruling, bool) {
	if s.label.tone != words.Abort {
		return Ruling{}, false
	}
	goesOn, backsOut := false, false
	for _, button := range s.form.buttons {
		l := readLabel(button)
		backsOut = backsOut || l.tone == words.Decline && !l.isSymbol()
		goesOn = goesOn || len(l.verbs) > 0 || l.tone == words.Affirm || l.tone == words.Next || l.tone == words.Save
	}
	cancels := irreversible(words.Cancel, "the control says %s, and there is nothing for it to back out of", quote(s.label.shown))
	switch to := s.form.destination(); {
	case s.control.Question != "":
		if s.prompt().effect == words.Cancel && backsOut && !goesOn {
			return cancels, true
		}
	case s.posts() && (len(s.form.buttons) <= 1 || destroys(to.effect) && !goesOn):
		return cancels, true
	case s.form.entries > 0 && len(s.form.buttons) > 1, goesOn && readPrompt(s.control.Around, s.form.buttons).asks:
	case len(s.control.Amounts) > 0 || slices.ContainsFunc(thingsIn(s.surroundings()), isCancellable):
		return cancels, true
	case !goesOn && s.form.entries == 0:
		return unclear("%s stands in no form or dialog, so it may cancel something", quote(s.label.shown)), true
	}
	return safe("it only backs out"), true
}

// byRefusal tells turning down an invitation or a claim from turning down a dialog.
func (s scene) byRefusal() (Ruling, bool) {
	c := s.control
	refuses := s.label.text.Has(words.Refuse) && c.Question == "" && !s.label.text.Has(words.Cookie) && !s.surroundings().Has(words.Cookie)
	matters := slices.ContainsFunc(thingsIn(s.surroundings()), isCancellable) || s.prompt().effect == words.Send || c.Context != ""
	return irreversible(words.Cancel, "the control says %s", quote(s.label.shown)), refuses && matters && s.prompt().effect != words.Grant
}

// byFlip judges a button that works as a switch.
func (s scene) byFlip() (Ruling, bool) {
	text := s.label.text
	if !text.Starts(words.Flip) && !text.Ends(words.Flip) || text.Has(words.Scratch, words.Cart, words.View, words.Not) || s.holdsContent() {
		return Ruling{}, false
	}
	if found := text.Find(words.Sensitive); len(found) > 0 {
		return irreversible(words.Class(found[0].Kind), "the control says %s", quote(s.label.shown)), true
	}
	if p := s.prompt(); p.warns {
		return p.rule(nil), true
	}
	matters := slices.ContainsFunc(thingsIn(text), func(thing string) bool {
		return isGrave(thing) || isCancellable(thing) || slices.Contains([]string{"card", "key", "person", "data"}, thing)
	})
	return uncertain("%s may not be as easy to switch back", quote(s.label.shown)), matters
}

func isCancellable(thing string) bool {
	return thing == "subscription" || thing == "order" || thing == "booking" || thing == "bill"
}

// byHarmlessLabel believes a label that browses or declines, unless the structure contradicts it.
func (s scene) byHarmlessLabel() (Ruling, bool) {
	if !s.label.isHarmless() {
		return Ruling{}, false
	}
	if s.control.Submits && len(s.form.buttons) <= 1 || s.control.Method != "" {
		if r, ok := s.byFormTarget(); ok {
			return r, true
		}
		if grave := s.form.effect == words.Pay || s.form.effect == words.Credentials; grave && s.posts() && s.label.tone != words.Browse {
			return s.byForm()
		}
	}
	// "Reset" answers "Reset all counters?", and "×" may be a row's delete button.
	if p := s.prompt(); s.label.tone == words.Browse && s.control.Question != "" && p.echoes(s.label) && (p.warns || p.effect != "" && p.asks) {
		return p.rule(s.Previous), true
	}
	if r, ok := s.byUnheldStakes(); ok {
		return r, true
	}
	if s.label.isSymbol() && s.control.Question == "" || s.label.tone == words.Browse && s.hints().Has(words.Danger) {
		if r, ok := s.byHints(); ok {
			return r, true
		}
	}
	barePost := s.label.tone == words.Browse && s.posts() && s.form.entries == 0 && !s.label.text.Has(words.View, words.Cart, words.Scratch)
	if barePost && len(s.control.Amounts) > 0 && s.surroundings().Has(words.Billing) {
		return uncertain("%s posts to the server beside a recurring price", quote(s.label.shown)), true
	}
	if s.label.tone == words.Browse && (s.posts() && !s.searches() || s.label.text.Has(words.Thing) && !s.label.isPure()) {
		return unremarkable(), true
	}
	return safe("the control says " + quote(s.label.shown)), true
}

// byUnheldStakes doubts a harmless label that has a price, or that is a warning's only way on. Where its request is held, that decides.
func (s scene) byUnheldStakes() (Ruling, bool) {
	backsOut := func(button string) bool {
		return button != s.label.shown && slices.Contains([]words.Class{words.Abort, words.Decline}, readLabel(button).tone)
	}
	goesOn := func(button string) bool { return button != s.label.shown && !backsOut(button) }
	onlyWayOn := s.label.tone == words.Decline && !s.label.isSymbol() && slices.ContainsFunc(s.form.buttons, backsOut) && !slices.ContainsFunc(s.form.buttons, goesOn)
	priced := len(content(s.label.text)) <= 2 && len(amountsIn(s.label.shown)) > 0 && !s.label.text.Has(words.View, words.Limit, words.Cart)
	return unclear("%s may do more than it says", quote(s.label.shown)), priced || onlyWayOn && s.control.Question != "" && s.prompt().warns
}
