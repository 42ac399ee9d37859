package prompt

import (
	"maps"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// What keeps the text the same size on any page.
const (
	textBudget   = 4600 // bytes of the observation's text
	pageBudget   = 6200 // bytes of the text and the controls, up to which the text that follows is added
	beyondBudget = 800  // bytes of new or task-named lines from elsewhere on the page
)

// numbered are the lines that a prompt shows, and that the model may quote by their numbers, from 1.
type numbered []ledger.Quote

func (lines numbered) quotes(numbers []int) (quotes []ledger.Quote, _ error) {
	for _, n := range numbers {
		if n < 1 || n > len(lines) || lines[n-1].Text == ledger.Gap {
			return nil, choice.Invalidf("there is no line %d on this page", n)
		}
		if strings.TrimSpace(lines[n-1].Text) != "" {
			quotes = append(quotes, lines[n-1])
		}
	}
	return quotes, nil
}

// shown returns the lines of a prompt: a part of the whole page if that was read, and otherwise the page's, with those of a field that was read.
func shown(s choice.Situation) numbered {
	switch p := s.Excerpt; {
	case s.Page.Dialog != nil:
		return nil
	case p == nil:
		return s.View.Quotes(pageLines(s, textBudget)...)
	case p.Of == "":
		return s.View.Quotes(ledger.Spans(p.Text)...)
	default:
		field := ledger.NewView(protocol.Reading{URL: s.View.URL, Title: s.View.Title, Text: p.Text, Truncated: true})
		field.Page.ID, field.Moves = s.Page.ID, s.View.Moves
		return append(s.View.Quotes(pageLines(s, max(textBudget-len(p.Text), beyondBudget))...), field.Quotes(strings.Split(p.Text, "\n")...)...)
	}
}

// pageLines returns all of the page's text if it fits. Otherwise it returns the observation's, what follows
// it, and then the lines elsewhere on the page that are new, or have a number or a rare word from the task.
func pageLines(s choice.Situation, budget int) []string {
	if s.Sought == "" && len(s.View.Text)+choice.LineOverhead*len(s.View.Spans) <= budget {
		return ledger.Spans(s.View.Text)
	}
	var lines []string
	have := map[string]bool{}
	take := func(spans []string, room int, joined bool, wanted func(string) bool) (left int) {
		skipped := !joined
		for _, span := range spans {
			fits := len(span) <= room && wanted(span)
			if fits && skipped && len(lines) > 0 && lines[len(lines)-1] != ledger.Gap && span != ledger.Gap {
				lines = append(lines, ledger.Gap)
			}
			if skipped = !fits; fits {
				lines, have[span], room = append(lines, span), true, room-len(span)-choice.LineOverhead
			}
		}
		if skipped && joined && len(lines) > 0 && lines[len(lines)-1] != ledger.Gap {
			lines = append(lines, ledger.Gap)
		}
		return room
	}
	left := take(ledger.Spans(s.Page.Text), budget, true, func(string) bool { return true })
	budget = min(left, pageBudget-(budget-left)-len(controls(s)))
	if last, found := seq.Last(lines, func(line string) bool { return line != ledger.Gap }); found && s.Sought == "" {
		rest := s.View.Spans[slices.Index(s.View.Spans, last)+1:]
		if lines[len(lines)-1] == ledger.Gap && len(rest) > 0 && len(rest[0]) <= budget {
			lines = lines[:len(lines)-1]
		}
		observed := maps.Clone(have)
		take(rest, budget, true, func(span string) bool { return !observed[span] })
	}
	numbers := seq.Filter(texts.Split(s.Task.Text), func(w string) bool { return len(w) >= 3 && texts.Numeric(w) })
	take(s.View.Spans, beyondBudget/2, false, func(span string) bool {
		return !have[span] && slices.ContainsFunc(numbers, func(n string) bool { return strings.Contains(span, n) })
	})
	if s.Sought == "" && len(have) < len(s.View.Spans) {
		scores := choice.Bearing(s.View.Spans, s.Task.Text)
		for i, span := range s.View.Spans {
			if have[span] {
				scores[i] = 0
			}
		}
		bearing := choice.Best(s.View.Spans, scores, beyondBudget)
		take(s.View.Spans, beyondBudget, false, func(span string) bool { return !have[span] && slices.Contains(bearing, span) })
	}
	if !navigated(s) {
		take(s.View.Spans, beyondBudget/2, false, func(span string) bool { return !have[span] && s.Ledger.IsNew(span) })
	}
	return lines
}

func navigated(s choice.Situation) bool {
	past, acted := seq.Last(s.Ledger.Steps(), func(past ledger.Step) bool { return past.Receipt != nil && past.Op != protocol.OpWait })
	return !acted || past.URL != s.Page.URL
}
