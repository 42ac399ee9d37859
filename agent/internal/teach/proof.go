package teach

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/agent/routine"
	"errand/internal/lesson"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const mostSuggestions = 5

func viewOf(text string) *ledger.View { return ledger.NewView(protocol.Reading{Text: text}) }

// span returns the sentence or row that pointed-at words stand in. A part of one proves nothing: "saved" is also in "not saved".
func (s *step) span() string {
	spans := ledger.Spans(s.Line)
	span, _ := seq.First(spans, func(span string) bool { return texts.Mentions(span, s.Text) })
	if span == "" && len(spans) > 0 {
		return spans[0]
	}
	return span
}

// actions returns the steps that a replay always takes.
func (d *draft) actions() []*step {
	return seq.Filter(d.kept(), func(s *step) bool { return !s.Points() && !s.signIn && !s.optional })
}

func wrote(s *step) bool { return s.Wrote }

func (d *draft) hasEvidence() bool {
	return slices.ContainsFunc(d.kept(), func(s *step) bool { return s.Points() || s.Op == protocol.OpDownload })
}

// proof returns the facts that a replay has to find again, and the words that the task expects.
func (d *draft) proof(c lesson.Choices, steps []routine.Step) (p routine.Proof, expected []string, err error) {
	marks := seq.Filter(d.kept(), func(s *step) bool { return s.Op == lesson.OpProof })
	words := strings.TrimSpace(c.Proof)
	if suggested := d.suggestions(); words == "" && !c.NoProof && len(suggested) > 0 {
		words = suggested[0]
	}
	if words != "" {
		mark, err := d.markOf(words)
		if err != nil {
			return p, nil, err
		}
		marks = append(marks, mark)
	}
	for _, mark := range marks {
		by, err := d.causeOf(mark)
		if err != nil {
			return p, nil, err
		}
		fact := routine.Fact{Text: blanked(mark.span(), d.named(mark), asShown), After: lastAction(steps[:mark.number])}
		if by != nil {
			fact.By, p.Changed = by.number, p.Changed || by.Wrote
			steps[by.number-1].Accepted = by.ToOwnSite
		}
		p.Facts = append(p.Facts, fact)
		if said := cmp.Or(mark.Text, mark.span()); texts.Mentions(mark.span(), said) {
			expected = append(expected, blanked(asShown(said), d.named(mark), asShown))
		}
	}
	for _, s := range d.actions() {
		if s.Saved != "" && s.stuck == "" {
			p.Facts = append(p.Facts, routine.Fact{Kind: protocol.EvidenceFile, Text: filepath.Ext(s.Saved), After: s.number, By: s.number})
		}
	}
	return p, expected, nil
}

// lastAction returns the number of the last of the steps that is a move, or zero.
func lastAction(steps []routine.Step) int {
	for i, s := range slices.Backward(steps) {
		if s.Op != protocol.OpNote && !ledger.Passive(s.Op) {
			return i + 1
		}
	}
	return 0
}

// markOf returns a step as if the person had pointed at some words, on the last page that had them.
func (d *draft) markOf(words string) (*step, error) {
	masker := d.masker() // the person was shown the lines through it
	for _, p := range slices.Backward(d.Pages) {
		spans := ledger.Spans(p.Whole)
		span, found := seq.First(spans, func(span string) bool { return masker.Text(span) == words })
		if !found {
			span, found = seq.Last(spans, func(span string) bool { return texts.Mentions(span, words) })
		}
		if !found {
			continue
		}
		mark := &step{Step: lesson.Step{At: p.At, Action: protocol.Action{Op: lesson.OpProof, Text: words}, Line: span}}
		if last, found := seq.Last(d.kept(), func(s *step) bool { return s.At.Before(p.At) }); found {
			mark.ID, mark.number = last.ID, last.number
		}
		return mark, nil
	}
	return nil, protocol.ReasonInvalid.Errorf("no page of the recording said %s", texts.Quoted(words))
}

// causeOf returns the action that brought pointed-at words up. After a change, words that were there all along prove nothing.
func (d *draft) causeOf(mark *step) (*step, error) {
	quote := viewOf(mark.span()).Quote(mark.span())
	lacked := func(s *step) bool {
		return s.At.Before(mark.At) && !viewOf(d.textBefore(s)).Had(quote)
	}
	writes := seq.Filter(d.actions(), func(s *step) bool { return s.Wrote && s.At.Before(mark.At) })
	if by, found := seq.Last(writes, lacked); found {
		return by, nil
	}
	if len(writes) > 0 {
		return nil, protocol.ReasonUnsuitable.Errorf("the page already said %s before the step “%s”, so that cannot prove that it worked; choose other words",
			texts.Quoted(mark.span()), d.summary(writes[len(writes)-1]))
	}
	by, _ := seq.Last(d.actions(), lacked)
	return by, nil
}

// suggestions returns the lines that came up after the last change, or else after the last action, if the lesson has no evidence yet.
func (d *draft) suggestions() []string {
	actions := d.actions()
	if !d.Ended || len(actions) == 0 || d.hasEvidence() {
		return nil
	}
	last, changed := seq.Last(actions, wrote)
	if !changed {
		last = actions[len(actions)-1]
	}
	next, more := seq.First(actions, func(s *step) bool { return s.At.After(last.At) })
	var lines []string
	for _, p := range seq.Filter(d.Pages, func(p lesson.Page) bool { return p.At.After(last.At) && (!more || p.At.Before(next.At)) }) {
		earlier, _ := seq.Last(d.Pages, func(old lesson.Page) bool { return old.At.Before(last.At) && old.URL == p.URL })
		for _, s := range d.before(last) {
			if s.Page == p.URL && s.Control != nil {
				earlier.Whole += "\n" + s.Control.Shown
			}
		}
		old, now := viewOf(d.textBefore(last)+"\n"+earlier.Whole), viewOf(p.Whole)
		for _, span := range now.Spans {
			labels := slices.ContainsFunc(p.Controls, func(c protocol.Control) bool { return strings.EqualFold(c.Name, span) })
			if q := now.Quote(span); !labels && !old.Had(q) && !old.HadAllBut(q, nil) && !d.Complains(span) && !isProgress(span) {
				lines = append(lines, span)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b string) int { return d.likelihood(b) - d.likelihood(a) })
	var best []string
	for _, line := range lines {
		if len(best) < mostSuggestions && !slices.Contains(best, line) {
			best = append(best, line)
		}
	}
	return best
}

// isProgress reports whether a line, such as "Saving…", says only that something is under way.
func isProgress(line string) bool {
	return strings.HasSuffix(line, "…") || strings.HasSuffix(line, "...")
}

// likelihood ranks a line as proof: it repeats what was typed, it is a sentence, and it is no row of a table.
func (d *draft) likelihood(line string) (rank int) {
	label := len(texts.Split(line)) < 3 // a short value by itself is as likely a heading or a filter
	if slices.ContainsFunc(d.values, func(v *value) bool {
		return len(v.Text) >= shortestTelling && (v.Text != line || !label) && wordAt(line, v.Text) >= 0
	}) {
		rank += 2
	}
	if strings.HasSuffix(line, ".") || strings.HasSuffix(line, "!") || strings.HasSuffix(line, "。") {
		rank++
	}
	if !strings.Contains(line, "\t") {
		rank += 2
	}
	return rank
}

// wanted returns the step that reads a value which the person pointed at.
func (d *draft) wanted(s *step) (routine.Step, error) {
	place, value := d.placeOf(s)
	spans := ledger.Spans(s.Above + "\n" + s.Line)
	if _, found, ok := replay.ValueAt(place, spans, ""); !ok || found != value {
		return routine.Step{}, protocol.ReasonUnsuitable.Errorf("no label or row says where %s stands, so a replay could not find it; remove that step", texts.Quoted(s.Text))
	}
	for _, label := range []*string{&place.Row, &place.Before, &place.Under} {
		*label = blanked(*label, d.telling(s), asShown)
	}
	label := cmp.Or(place.Row, strings.TrimSpace(place.Before), place.Under, strings.TrimSpace(place.After))
	return routine.Step{Summary: "Read the value of " + texts.Quoted(label), Action: protocol.Action{Op: protocol.OpNote}, Value: &place, Slow: true}, nil
}

// placeOf returns where pointed-at words stand, by what will be the same another day, and the value that is there.
func (d *draft) placeOf(s *step) (routine.Place, string) {
	span := s.span()
	if cells := strings.Split(span, "\t"); len(cells) > 1 {
		column := slices.Index(cells, s.Text)
		if column < 0 {
			column = max(0, slices.IndexFunc(cells, func(cell string) bool { return texts.Mentions(cell, s.Text) }))
		}
		others := slices.DeleteFunc(slices.Delete(slices.Clone(cells), column, column+1), func(cell string) bool { return cell == "" })
		if row, found := seq.First(others, func(cell string) bool { return d.blankLabel(s, cell) != cell }); found || len(others) > 0 {
			return routine.Place{Row: cmp.Or(row, others[0]), Column: column + 1}, cells[column]
		}
	}
	value := strings.TrimSpace(span)
	if words := asShown(s.Text); words != value && strings.Contains(value, words) {
		value = words
	} else if _, rest, labelled := strings.Cut(value, ": "); labelled {
		value = rest
	}
	at := strings.LastIndex(span, value)
	if before, after := span[:at], span[at+len(value):]; texts.Key(before+after) != "" {
		return routine.Place{Before: before, After: firstWord(after)}, value
	}
	above := ledger.Spans(s.Above + "\n" + s.Line)
	if i := slices.Index(above, span); i > 0 {
		return routine.Place{Under: above[i-1]}, span
	}
	return routine.Place{}, span
}

// firstWord returns a text up to the end of its first word.
func firstWord(text string) (start string) {
	for _, token := range texts.Tokens(text) {
		if texts.Numeric(token) {
			break
		}
		if start += token; texts.IsWord(token) {
			break
		}
	}
	return start
}
