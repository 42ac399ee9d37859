package replay

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// pageHash is the same for two pages that say the same, in any order unless the task
// picks by position. If it speaks of a day such as tomorrow, the date counts too.
func pageHash(task wording.Task, view *ledger.View, today time.Time) string {
	lines := slices.Clone(view.Spans)
	if !task.ByPosition {
		for i, line := range lines {
			// Controls that stand side by side make one line.
			lines[i] = strings.Join(slices.Sorted(strings.FieldsSeq(line)), " ")
		}
		slices.Sort(lines)
	}
	if task.ByDay {
		lines = append(lines, today.Format(time.DateOnly))
	}
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return fmt.Sprintf("%x", sum[:8])
}

// quote finds a step's quotes on today's page. Only a change can be claimed without them, since its proof may lie elsewhere.
func (c *Chooser) quote(s choice.Situation, step routine.Step) (choice.Decision, bool) {
	d := choice.Decision{Op: step.Op, Bookmark: step.Reached}
	needsAll := step.Op == protocol.OpNote || s.Task.Asks || !c.changes()
	samePage := step.Page == pageHash(s.Task, s.View, s.Today)
	// An answer that was picked out or worked out may be wrong although its quote still stands.
	picked := s.Task.ByComparison || s.Task.ByDay || s.Task.Computed
	if needsAll && picked && !samePage && (s.Schema == nil || len(step.Quotes) > 0) {
		return d, false
	}
	for _, old := range step.Quotes {
		spans := s.View.Spans
		if m := c.mended; m != nil && !samePage {
			// The chooser may have acted on another row, so only what has come up since can speak of today's.
			spans = seq.Filter(spans, func(span string) bool { return !m.Before.Had(s.View.Quote(span)) })
		}
		span := old
		if !samePage || !slices.Contains(spans, old) {
			span = successor(old, spans, s.Task.Text)
		}
		if span == "" && needsAll {
			return d, false
		}
		if c.stale = c.stale || span != old && span != ""; span != "" {
			d.Quotes = append(d.Quotes, s.View.Quote(span))
		}
	}
	if step.Op == protocol.OpDone && len(d.Quotes) == len(step.Quotes) && c.answerHolds(s, d, samePage && !c.changes()) {
		d.Text = c.routine.Answer
	}
	return d, true
}

// changes reports whether the routine makes a change. One that keeps no proof does if it has sent something.
func (c *Chooser) changes() bool {
	if p := c.routine.Proof; len(p.Facts) > 0 {
		return p.Changed
	}
	return c.Verifier.Facts().Sent
}

// answerHolds reports whether the remembered answer can be given again: its facts are word for word
// the same, and so is the page that it was read from, or else they or the task have each of its numbers and names.
func (c *Chooser) answerHolds(s choice.Situation, d choice.Decision, samePage bool) bool {
	vouched := s.Task.Text
	for _, q := range slices.Concat(d.Quotes, s.Ledger.Noted()) {
		vouched += "\n" + q.Text
	}
	for _, old := range c.routine.Proof.Facts {
		f, found := c.match(old, d.Quotes, s.View)
		if !found || old.Kind == protocol.EvidenceFile || old.Kind != protocol.EvidenceRequest && keptText(s.Ledger, f) != old.Text {
			return false
		}
		vouched += "\n" + f.Text
	}
	unvouched := func(value string) bool { return !texts.Mentions(vouched, value) }
	return !c.stale && (samePage || !slices.ContainsFunc(values(c.routine.Answer), unvouched))
}

// values returns the words of an answer that may have been taken from a page: numbers, names, and any in a script without capitals.
func values(answer string) (found []string) {
	for _, sentence := range ledger.Spans(answer) {
		for i, w := range seq.Filter(texts.Tokens(sentence), texts.IsWord) {
			if texts.Numeric(w) || i > 0 && !unicode.IsLower(texts.First(w)) {
				found = append(found, w)
			}
		}
	}
	return found
}

// successor returns the only one of today's lines that is an old one but for its numbers, and keeps
// those that the task gave. The old line itself is no better than another: it may be last month's row.
func successor(old string, lines []string, task string) string {
	given := seq.Filter(texts.Split(old), func(w string) bool { return texts.Numeric(w) && texts.Mentions(task, w) })
	shape := texts.Shape(old)
	alike := seq.Filter(lines, func(line string) bool {
		lacks := func(number string) bool { return !texts.Mentions(line, number) }
		return (line == old || shape != "" && texts.Shape(line) == shape) && !slices.ContainsFunc(given, lacks)
	})
	if slices.Sort(alike); len(slices.Compact(alike)) != 1 {
		return ""
	}
	return alike[0]
}
