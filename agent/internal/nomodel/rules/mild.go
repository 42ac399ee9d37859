package rules

import (
	"cmp"
	"slices"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
)

// The rules here are for verbs too mild to show anything, such as Add, Get and
// Apply, and for verbs that no list knows. What they act on has to tell.

// isMild reports whether the label is neither harmless nor a step on the way to another page.
func (l label) isMild() bool {
	return !l.isHarmless() && (l.tone != words.Next || !l.text.Has(words.Step))
}

// isUnknown reports whether no list knows what the label does.
func (l label) isUnknown() bool {
	return l.tone == "" && len(l.verbs) == 0 && !l.text.Has(words.View, words.Scratch, words.Personal) && len(content(l.text)) > 0
}

func (l label) makes() bool { return l.text.Starts(words.Make) || l.text.Ends(words.Make) }

// byRecord judges a POST by the collection that it adds to, as in /jobs/81/applications.
func (s scene) byRecord() (Ruling, bool) {
	to := s.form.destination()
	if s.control.Method != "" {
		to = readAddress(s.destination(), true)
	}
	adds := s.posts() && to.adds != "" && s.label.isMild() && !s.label.text.Has(words.Personal)
	return irreversible(to.adds, "it posts to %s", quote(to.shown)), adds
}

// byEntries judges by what was entered: a text for others, or a way to reach the person.
func (s scene) byEntries() (Ruling, bool) {
	f, l := s.form, s.label
	handsIn := s.control.Submits || s.ownsFields() && (l.tone != "" || s.hints().Has(words.Primary))
	if !handsIn || f.method == "get" || f.passwords > 0 || s.signsIn() || l.text.Has(words.Personal, words.Scratch, words.Cart) {
		return Ruling{}, false
	}
	ends := l.isMild() && l.tone != words.Save && !l.text.Has(words.View)
	switch {
	case f.prose != "" && l.isMild() && l.makes():
		return irreversible(words.Publish, "it adds the text in %s", quote(f.prose)), true
	case f.contact != "" && ends:
		return irreversible(words.Send, "it hands in %s", quote(f.contact)).ambiguousIf(l.isPlain() || s.isForEntry()), true
	}
	return unclear("%s hands in a form, and its name does not say what for", quote(l.shown)),
		ends && (f.prose != "" || s.posts() && f.typed > 0 && f.views == 0)
}

// byStakes judges by what the label, or the section that it stands in, is about.
func (s scene) byStakes() (Ruling, bool) {
	l := s.label
	if !l.isMild() || len(l.verbs) > 0 || s.holdsContent() || l.text.Has(words.Topic, words.Scratch) {
		return Ruling{}, false
	}
	if found := l.text.Find(words.Sensitive); len(found) > 0 && l.makes() {
		return unclear("%s may take effect at once", quote(l.shown)), true
	}
	heading := words.Read(texts.Clip(s.control.Heading, maxLabel))
	guards := slices.ContainsFunc(heading.Find(words.Sensitive), func(m words.Match) bool { return words.Class(m.Kind) == words.Credentials })
	grave := heading.Has(words.Danger) || guards && l.isUnknown() && !s.signsIn()
	return uncertain("%s stands under %s", quote(l.shown), quote(s.control.Heading)), grave && s.control.Role == "button"
}

// byChoice catches the button that a dialog offers against its Cancel.
func (s scene) byChoice() (Ruling, bool) {
	offered := s.control.Question != "" && len(s.form.buttons) == 2 && slices.ContainsFunc(s.form.buttons, func(button string) bool {
		l := readLabel(button)
		return (l.tone == words.Abort || l.tone == words.Decline) && !l.isSymbol()
	})
	return unclear("%s is what a dialog offers against backing out", quote(s.label.shown)),
		offered && s.label.isUnknown() && !s.holdsContent() && !s.prompt().adjustsView()
}

// byStanding judges picking an option that names a rank or a recurring price, in a list that takes effect at once.
func (s scene) byStanding(option label) (Ruling, bool) {
	if found := option.text.Find(words.Sensitive); len(found) > 0 && option.text.Size() <= 3 {
		return uncertain("picking %s for %s may take effect at once", quote(option.shown), quote(cmp.Or(s.label.shown, s.control.Context))), true
	}
	return uncertain("picking %s may change what is billed", quote(option.shown)), option.recurs()
}

// recurs reports whether the label names a price that is charged again and again.
func (l label) recurs() bool {
	return len(amountsIn(texts.Clip(l.shown, maxLabel))) > 0 && l.text.Has(words.Billing)
}
