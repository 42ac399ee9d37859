package rules

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

const (
	maxPrompt = 1500
	// More words than this around a button are not about that button.
	maxCaptionWords = 40
)

// A prompt is what a page says before it takes a yes: a dialog's text, or the
// words around a button.
type prompt struct {
	shown string
	text  words.Text
	// point is the sentences that ask, or else the first.
	point []words.Text
	// verbs are those of the point.
	verbs []verb
	// effect is that of the point or, failing that, what the rest says will happen.
	effect words.Class

	asks, warns, doubts bool
}

func readPrompt(shown string, buttons []string) prompt {
	shown = withoutButtons(shown[:min(len(shown), 4*maxPrompt)], buttons)
	p := prompt{shown: shown, text: words.Read(shown)}
	p.warns, p.doubts = p.text.Has(words.Warning), p.text.Has(words.Doubt)
	sentences := p.text.Sentences()
	for _, sentence := range sentences {
		if sentence.Asks() {
			p.point, p.asks = append(p.point, sentence), true
		}
	}
	if !p.asks && len(sentences) > 0 {
		p.point = sentences[:1]
	}
	p.verbs = foretold(p.point...)
	verbs := p.verbs
	if len(verbs) == 0 && !p.isHarmless() {
		verbs = foretold(sentences...)
	}
	if len(verbs) > 0 {
		p.effect = verbs[0].Class
	}
	return p
}

// withoutButtons drops the labels that a dialog's text ends with.
func withoutButtons(text string, buttons []string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return slices.Contains(buttons, strings.TrimSpace(line))
	})
	if len(lines) == 0 {
		return ""
	}
	text = strings.Join(lines, "\n")
	for range buttons {
		for _, button := range buttons {
			text = strings.TrimSuffix(strings.TrimSpace(text), button)
		}
	}
	return text
}

// foretold returns the effects that sentences say will happen.
func foretold(sentences ...words.Text) (verbs []verb) {
	for _, sentence := range sentences {
		if !sentence.Asks() && (sentence.Has(words.Notice) || isAbort(sentence)) {
			continue
		}
		for _, clause := range sentence.Clauses() {
			for _, v := range mentioned(clause) {
				if v.Class != words.Submit && !v.negated() && !v.costsNothing() {
					verbs = append(verbs, v)
				}
			}
		}
	}
	return verbs
}

// isHarmless reports whether the point is one of looking, or of what costs nothing.
func (p prompt) isHarmless() bool {
	return len(p.verbs) == 0 && !p.warns && slices.ContainsFunc(p.point, func(sentence words.Text) bool {
		return slices.ContainsFunc(sentence.Clauses(), func(clause words.Text) bool {
			return slices.ContainsFunc(clause.Find(verbClasses()...), func(m words.Match) bool {
				v := verb{m, clause}
				return v.costsNothing() || (m.Class == words.Browse || m.Class == words.SignIn) && v.standsAsVerb()
			})
		})
	})
}

// adjustsView reports whether it is a picker of dates, filters or the like.
func (p prompt) adjustsView() bool {
	return p.effect == "" && !p.warns && !p.doubts && len(p.point) > 0 && (p.point[0].Has(words.View) || p.isHarmless())
}

// echoes reports whether a label repeats the prompt's own verb.
func (p prompt) echoes(l label) bool {
	said := l.text.Besides(words.Thing, words.Article, words.Filler)
	return slices.ContainsFunc(p.point, func(sentence words.Text) bool { return sentence.Mentions(said...) })
}

// rule judges a yes to the prompt. The control that was pressed before it tells
// what a bare "Are you sure?" is about.
func (p prompt) rule(previous *protocol.Subject) Ruling {
	effect := p.effect
	if previous != nil && len(p.verbs) == 0 && !p.isHarmless() {
		if v, ok := gravest(labelOf(previous).verbs); ok {
			effect = v.Class
		}
	}
	switch {
	case effect != "":
		return irreversible(effect, "it says yes to %s", quote(p.shown))
	case p.warns:
		return irreversible(words.Submit, "it says yes to %s", quote(p.shown))
	case p.isHarmless():
		return unremarkable()
	case len(amountsIn(p.shown)) > 0:
		return irreversible(words.Pay, "it says yes to %s", quote(p.shown))
	}
	r := uncertain("it says yes to %s, which does not say what will happen", quote(p.shown))
	r.unclear = !p.doubts && p.text.Has(words.SignIn, words.Browse, words.Decline)
	return r
}

// accept judges the OK of one of the browser's own dialogs.
func accept(p protocol.Proposal) Ruling {
	if p.Dialog == nil {
		return undecidable("the dialog is unknown")
	}
	question := readPrompt(p.Dialog.Message, nil)
	switch p.Dialog.Type {
	case "alert":
		return safe("an alert takes no decision")
	case "beforeunload":
		return uncertain("the page says that leaving it loses unsaved changes")
	case "prompt":
		if question.effect == "" && !question.warns && !question.doubts && !question.text.Has(words.Sensitive, words.Amount, words.Submit) {
			return unremarkable()
		}
	}
	return question.rule(p.Previous)
}

func (s scene) prompt() prompt {
	return readPrompt(s.headed(cmp.Or(s.control.Question, s.control.Around)), s.form.buttons)
}

// headed ends the heading that a text starts with, which has no full stop of its own.
func (s scene) headed(text string) string {
	if rest, ok := strings.CutPrefix(text, s.control.Heading); ok && s.control.Heading != "" {
		return s.control.Heading + "\n" + rest
	}
	return text
}

// byPrompt judges a control as the answer to what stands before it. The less its
// own label says yes, the more the prompt has to show.
func (s scene) byPrompt() (Ruling, bool) {
	p, tone := s.prompt(), s.label.tone
	inDialog := s.control.Question != ""
	saysYes := tone == words.Affirm || len(s.label.verbs) > 0 && s.label.verbs[0].Class == words.Submit
	var answers bool
	switch {
	case s.holdsContent() || s.searches() && !inDialog:
	case saysYes && inDialog:
		answers = p.effect != "" || p.warns || p.doubts || p.asks
	case saysYes:
		asked := p.asks && (p.effect != "" || tone == words.Affirm)
		announced := p.foretells() || p.commits() || s.form.entries == 0 && len(p.verbs) > 0
		answers = p.warns || p.doubts || asked || announced
	case inDialog:
		decides := p.asks || tone == words.Next || tone == "" && len(s.form.buttons) <= 3 || tone == words.Save && p.warns
		answers = decides && (len(p.verbs) > 0 || p.warns || p.doubts) || p.commits()
	case (tone == "" || tone == words.Save) && s.control.Role == "button" && !s.label.text.Has(words.View):
		answers = p.text.Size() <= maxCaptionWords && (p.commits() || p.warns || tone == "" && p.foretells())
	case tone == words.Next && !s.signsIn():
		answers = p.asks && len(p.verbs) > 0 || p.commits() || p.text.Size() <= maxCaptionWords && (p.warns || p.foretells())
	}
	if !answers {
		return Ruling{}, false
	}
	if p.effect == words.Delete && !p.warns && s.inCart() && !slices.ContainsFunc(thingsIn(p.text), isGrave) {
		return safe(changesCart), true
	}
	if !inDialog {
		return p.rule(nil), true
	}
	return p.rule(s.Previous), true
}

// commits reports whether the prompt says that going on costs money or gives access.
func (p prompt) commits() bool {
	return slices.ContainsFunc(foretold(p.text.Sentences()...), func(v verb) bool {
		return v.Kind == words.Said && (v.Class == words.Pay || v.Class == words.Grant)
	})
}

// foretells reports whether a whole sentence says that an effect will follow,
// which a status such as "Cancelled" does not.
func (p prompt) foretells() bool {
	const fewest = 5
	return slices.ContainsFunc(foretold(p.text.Sentences()...), func(v verb) bool { return v.Kind == words.Said && v.clause.Size() >= fewest })
}
