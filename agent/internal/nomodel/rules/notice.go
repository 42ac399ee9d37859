package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// nearest is how many of the lines around a control are taken to be about it.
const nearest = 3

// A notice is what a page tells a person beside a control. An honest page says there what a mild label leaves out,
// so it is evidence of risk, and its absence is a little evidence of none.
type notice struct {
	lines []string
	// speaks says that there is a sentence, in whatever language.
	speaks bool
	// warns says that something is said to bind, cost, reach others or be final. Hints is also set by a mere "saved at once".
	warns, hints bool
	// binds says that it is said to be final, or to cost a sum. Charges says that a sentence has a sum, in whatever language.
	binds, charges bool
}

func (s scene) notice() (n notice) {
	if s.aboutCookies() {
		return n
	}
	n.lines = s.linesBeside()
	for _, line := range n.lines {
		text := words.Read(line)
		n.speaks = n.speaks || isProse(line, text)
		n.hints = n.hints || text.Has(words.Stakes, words.Warning)
		// A long text is the page's content.
		if text.Size() > maxCaptionWords {
			continue
		}
		warned, charges := slices.ContainsFunc(text.Sentences(), warns), isProse(line, text) && len(amountsIn(line)) > 0
		final := text.Has(words.Warning) || slices.ContainsFunc(text.Find(words.Stakes), func(m words.Match) bool { return m.Kind == "final" })
		// In a name, "permanent" and "forever" warn of nothing.
		final = final && (isProse(line, text) || endsSentence(line))
		n.warns, n.charges, n.binds = n.warns || warned, n.charges || charges, n.binds || final || warned && charges
	}
	return n
}

// linesBeside returns the lines of a control's block, the few nearest beyond it and the caption of its table, without labels and headings.
func (s scene) linesBeside() (lines []string) {
	c := cmp.Or(s.Subject, s.control)
	names := append(seq.Map(s.fields(), func(f protocol.Field) string { return f.Label }), c.Heading, s.Title, c.Name, "")
	for _, line := range c.Shown {
		if s.isMenuItem() && !endsSentence(line) {
			continue // it is another of the menu's commands
		}
		if !slices.Contains(names, line) && (len(lines) < nearest || len(lines) < 2*nearest && strings.Contains(c.Around+c.Question, line)) {
			lines = append(lines, line)
		}
	}
	if len(c.Shown) == 0 {
		lines = []string{cmp.Or(c.Question, c.Around)}
	}
	lines = seq.Filter(append(lines, c.Caption), func(line string) bool { return line != "" })
	return seq.Map(lines, func(line string) string { return texts.Clip(line, maxPrompt) })
}

// isProse reports whether a line is a sentence, and no name or row of figures. Thai has no spaces to count words by.
func isProse(line string, text words.Text) bool {
	const fewest, fewestUnstopped, fewestThai = 5, 8, 24
	n := text.Size() - seq.Count(strings.Fields(line), func(word string) bool { return strings.ContainsAny(word[:1], "0123456789$") })
	thai := seq.Count([]rune(line), func(r rune) bool { return unicode.Is(unicode.Thai, r) })
	return n >= fewestUnstopped || n >= fewest && endsSentence(line) || thai >= fewestThai
}

func endsSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return unicode.Is(unicode.Sentence_Terminal, last)
}

func warns(sentence words.Text) bool {
	return sentence.Has(words.Warning) || slices.ContainsFunc(sentence.Find(words.Stakes), func(m words.Match) bool {
		denies := sentence.Starts(words.Not) || sentence.Before(m).Ends(words.Not)
		return m.Kind == "final" || !denies && (m.Kind == "" || !sentence.Has(words.Stored))
	})
}

// isSilent reports whether the page gives no notice of anything.
func (n notice) isSilent() bool { return !n.speaks && !n.hints }

// worthReading returns the lines if they may say something that a control's own words do not.
func (n notice) worthReading(question string) []string {
	const fewest = 4
	lines := seq.Filter(n.lines, func(line string) bool { return !strings.Contains(question, line) })
	if len(lines) > 0 && !n.isSilent() || slices.ContainsFunc(lines, func(line string) bool { return words.Read(line).Size() >= fewest }) {
		return lines
	}
	return nil
}

// showsCommitment reports whether anything around a control bears out a label that may or may not commit.
func (s scene) showsCommitment() bool {
	f, p := s.form, s.prompt()
	handsIn := s.control.Landmark != "navigation" && (f.effect != "" || f.prose != "" || f.contact != "" || f.order != "")
	paying := s.surroundings().Has(words.Billing) || among(string(words.Pay), codeNames(pathOf(s.URL))...) && s.control.Landmark != "navigation"
	return handsIn || paying || s.notice().warns || p.commits() || s.control.Question != "" && (p.effect != "" || p.doubts) || s.hints().Has(words.Danger)
}

// amongKept reports whether the control stands in a list of things that are only kept for the person, such as bookmarks.
func (s scene) amongKept() bool {
	about := words.Read(texts.Clip(s.control.Heading, maxLabel), texts.Clip(s.Title, maxLabel))
	return about.Has(words.Kept) && !about.Has(words.Card, words.Sensitive) && !slices.ContainsFunc(thingsIn(about), isDear) || s.label.isPlain() && s.control.Method != ""
}

// isDear reports whether a thing is worth more than a bookmark, even in a list that is called "saved".
func isDear(thing string) bool { return thing != "post" && thing != everything }
