package prompt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/internal/arithmetic"
	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// blank is a place in a step's text for code to put a result. One that does not start as a sum does is just text.
var blank = texts.Pattern(`\{=\s*((?:[-(\d]|(?:count|round|sum|rows)\()[^{}]*)\}`)

// sums works out the blanks in one step's text.
type sums struct {
	choice.Situation
	lines numbered
	// quotes are the lines that the step cites, and notes those of its reply.
	quotes  []ledger.Quote
	notes   *ledger.Notes
	results []ledger.Fact
}

// fillIn returns a text with each blank's result in its place. A blank that the task itself has is left as it is.
func (s *sums) fillIn(text string) (_ string, failed error) {
	text = blank().ReplaceAllStringFunc(text, func(written string) string {
		if strings.Contains(s.Task.Text, written) {
			return written
		}
		expression := strings.TrimSpace(blank().FindStringSubmatch(written)[1])
		result, err := arithmetic.Calculation{Cited: s.cited(), Count: s.count, Table: s.Document().Spans, Totalled: s.totalled}.Result(expression)
		if err != nil {
			failed = cmp.Or(failed, choice.Invalidf("%s cannot be worked out: %v", texts.Clip(written, 80), err))
		}
		said := counted().ReplaceAllString(expression, "the number of lines pointed out") + " = " + result
		s.results = append(s.results, ledger.Fact{Kind: protocol.EvidenceNumber, Text: said, View: s.View})
		return result
	})
	return text, failed
}

// totalled keeps what was worked out over a whole table as evidence.
func (s *sums) totalled(said string) {
	s.results = append(s.results, ledger.Fact{Kind: protocol.EvidenceNumber, Text: said, View: s.Document()})
}

// counted matches a count, whose line numbers mean nothing outside the prompt.
var counted = texts.Pattern(`count\([^()]*\)`)

func (s *sums) kept() []ledger.Quote { return slices.Concat(s.Ledger.Noted(), s.notes.Kept) }

// cited returns the numbers that a sum may use: those of the task, the lines and the controls' values, and earlier results.
func (s *sums) cited() arithmetic.Numbers {
	sources := seq.Map(ledger.Distinct(slices.Concat(s.quotes, s.kept())), func(q ledger.Quote) string { return q.Text })
	for _, f := range slices.Concat(s.Ledger.Numbers(), s.results) {
		sources = append(sources, f.Text[strings.LastIndex(f.Text, "="):])
	}
	sources = append(sources, s.Ledger.FoundEarlier()...)
	for _, page := range append(seq.Map(s.Ledger.Views(), func(v *ledger.View) protocol.Observation { return v.Page }), s.Page) {
		sources = append(sources, seq.Map(page.Controls, func(c protocol.Control) string { return c.Value })...)
	}
	return arithmetic.In(append(sources, s.Task.Text)...)
}

// count counts the lines that its arguments name, by number or as "kept", and keeps them as evidence.
func (s *sums) count(arguments []string) (int, error) {
	var numbers []int
	for _, argument := range seq.Filter(arguments, func(a string) bool { return a != "kept" }) {
		n, _ := strconv.Atoi(argument) // what is no number becomes line 0, which there is not
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	quotes, err := s.lines.quotes(slices.Compact(numbers))
	n, before := len(quotes), s.kept()
	fresh := ledger.Distinct(slices.Concat(before, quotes))[len(before):]
	if slices.Contains(arguments, "kept") {
		n = len(before) + len(fresh)
	}
	s.notes.Kept = append(s.notes.Kept, fresh...)
	return n, err
}
