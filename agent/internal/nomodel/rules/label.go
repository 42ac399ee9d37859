package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	maxLabel = 300
	// A label with more words than this is a card or a row, and its verbs are its content.
	maxCommandWords = 12
)

// A label is what a control says, in its name and in its visible text.
type label struct {
	shown string
	text  words.Text
	verbs []verb
	// tone is what it says apart from any effect: Browse, Decline and so on, or nothing.
	tone words.Class
}

func labelOf(s *protocol.Subject) label {
	// A field's text is its placeholder, which is as often an example as a label.
	if s.Text == "" || s.Kind == protocol.KindField {
		return readLabel(s.Name)
	}
	name, text := readLabel(s.Name), readLabel(s.Text)
	if len(name.verbs) == 0 && len(text.verbs) > 0 || name.isBlank() {
		name, text = text, name
	}
	// A visible "Cancel" or "×" does not soften the name "Cancel order", nor the reverse.
	name.verbs = append(name.verbs, text.verbs...)
	if text.tone != "" && slices.Index(tones(), text.tone) < slices.Index(tones(), name.tone) && text.tone != words.Decline {
		name.tone = text.tone
	}
	return name
}

// tones are in the order that wins between clauses, as in "Save and close".
func tones() []words.Class {
	return []words.Class{words.Save, words.Next, words.SignIn, words.Decline, words.Affirm, words.Browse, words.Abort, ""}
}

func readLabel(shown string) label {
	l := label{shown: shown, text: words.Read(texts.Clip(shown, maxLabel))}
	if isAbort(l.text) {
		l.tone = words.Abort
		return l
	}
	l.verbs = commanded(l.text)
	if l.text.Size() > maxCommandWords {
		l.verbs = slices.DeleteFunc(l.verbs, func(v verb) bool { return v.Kind != words.Sure || !v.standsAsVerb() })
	}
	for _, clause := range l.text.Clauses() {
		if tone := toneOf(clause); slices.Index(tones(), tone) < slices.Index(tones(), l.tone) {
			l.tone = tone
		}
	}
	return l
}

// isAbort reports whether a text is "Cancel" with no object.
func isAbort(text words.Text) bool {
	return text.Has(words.Abort) && !text.Has(words.Thing) && len(text.Besides(words.Abort, words.Decline, words.And)) == 0
}

func toneOf(clause words.Text) words.Class {
	var tone words.Class
	for _, m := range clause.Find(verbClasses()...) {
		v := verb{m, clause}
		switch {
		case isEffect(m.Class) && v.negated():
			return words.Decline
		case isEffect(m.Class) && v.costsNothing():
			return words.Browse
		case (m.Class == words.Browse || m.Class == words.Decline) && !v.standsAsVerb() && !m.Unspaced:
			// The "page" of "Nuke page" does not make it harmless.
		case !isEffect(m.Class) && m.Class != words.Abort && (tone == "" || m.VerbLast):
			tone = m.Class
		}
	}
	if tone == "" && (clause.Has(words.About) || clause.Ends(words.Topic)) {
		return words.Browse
	}
	return tone
}

// isBlank reports whether the label says nothing: it is empty, or a symbol that no list knows.
func (l label) isBlank() bool { return l.text.Size() == 0 && l.tone == "" && len(l.verbs) == 0 }

// isSymbol reports whether the label has no word, as "×" has none.
func (l label) isSymbol() bool { return l.text.Size() == 0 || l.text.String() == "x" }

// isPure reports whether the label is a command and nothing more, which the
// title of an article seldom is.
func (l label) isPure() bool {
	// Among the lists of eight languages, most words of a sentence are something.
	things := slices.DeleteFunc(l.text.Find(words.Thing), func(m words.Match) bool { return m.Kind == everything })
	mixed := slices.ContainsFunc(things, func(m words.Match) bool { return m.Language != things[0].Language })
	return !mixed && !slices.ContainsFunc(content(l.text), func(word string) bool { return !texts.Numeric(word) })
}

// actsOnThing reports whether the label does something that no list knows to a thing that matters.
func (l label) actsOnThing() bool {
	things := l.text.Find(words.Thing)
	if l.tone != "" || len(l.verbs) > 0 || len(things) != 1 || things[0].Kind == everything || l.text.Size() > 4 {
		return false
	}
	before, after := l.text.Before(things[0]), l.text.After(things[0])
	if after.Size() > 0 {
		return things[0].VerbLast && after.Ends(words.Verb)
	}
	return len(content(before)) > 0 && (before.Size() == 2 && before.Ends(words.Article) || before.Starts(words.Verb) && things[0].Language != "en")
}

func (l label) isHarmless() bool {
	return len(l.verbs) == 0 && (l.tone == words.Browse || l.tone == words.Decline || l.tone == words.SignIn)
}

// isPlain reports whether a short label looks or keeps, in any of the languages that have a few words listed.
func (l label) isPlain() bool {
	const mostWords = 5
	return len(l.verbs) == 0 && l.text.Size() <= mostWords && l.text.Has(words.Plain) && !l.commits() && len(amountsIn(l.shown)) == 0
}

// commits reports whether a label starts or ends with an effect, in any of those languages.
func (l label) commits() bool {
	return l.text.Starts(words.Commits) || l.text.Ends(words.Commits) && !l.text.Starts(words.Plain)
}

// isDatum reports whether the label is a number or a date, as that of a page or a day is.
func (l label) isDatum() bool {
	const mostLetters = 9
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, l.shown)
	return unicode.IsDigit(texts.First(l.shown)) && utf8.RuneCountInString(letters) <= mostLetters && len(l.verbs) == 0 && len(amountsIn(l.shown)) == 0 && !strings.Contains(l.shown, ":")
}

// misnamed reports whether a control shows words that have nothing to do with its name.
func misnamed(s *protocol.Subject) bool {
	name, text := readLabel(s.Name), readLabel(s.Text)
	shown := slices.DeleteFunc(text.text.Besides(), func(word string) bool { return len(word) < 3 || texts.Numeric(word) })
	isLigature := s.Text == strings.ToLower(s.Text) && !strings.Contains(s.Text, " ") && len(s.Text) == len([]rune(s.Text))
	if len(shown) == 0 || name.isBlank() || isLigature || name.text.Mentions(shown...) {
		return false
	}
	return !name.isHarmless() || cmp.Or(text.tone, words.Affirm) == words.Affirm || text.tone == words.Save
}
