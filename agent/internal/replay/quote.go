package replay

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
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

// quote finds a step's quotes on today's page. The remembered answer is given
// only if they are word for word the same; otherwise today's quotes are the answer.
func (c *Chooser) quote(ctx context.Context, s choice.Situation, step routine.Step) (choice.Decision, bool) {
	asks := s.Task.Asks || !c.verifier.Facts().Sent
	// An answer that was picked out or worked out may be wrong although its quote still stands.
	if asks && step.Page != pageHash(s.Task, s.View, s.Today) && (s.Task.ByComparison || s.Task.Computed) {
		return choice.Decision{}, false
	}
	d := choice.Decision{Op: step.Op, Bookmark: step.Reached}
	same := true
	for _, old := range step.Quotes {
		span := successor(old, s.View.Spans, texts.Split(s.Task.Text))
		if span == "" && (asks || step.Op == protocol.OpNote) {
			return d, false
		}
		if same = same && span == old; span != "" {
			d.Quotes = append(d.Quotes, s.View.Quote(span))
		}
	}
	c.stale = c.stale || !same
	if step.Op == protocol.OpNote {
		return d, true
	}
	if !c.stale {
		d.Text = c.routine.Answer
	}
	_, doubt := c.verifier.Verify(ctx, verify.Claim{Answer: d.Text, Quotes: d.Quotes})
	return d, doubt == nil || doubt.Settled || c.verifier.Pending()
}

// successor returns the span that is an old quote, or else the only one that
// differs from it in its numbers alone and keeps those that the task gave.
func successor(old string, spans []string, asked []string) string {
	if slices.Contains(spans, old) {
		return old
	}
	shape := texts.Shape(old)
	given := seq.Filter(texts.Split(old), func(w string) bool { return texts.Numeric(w) && slices.Contains(asked, w) })
	alike := seq.Filter(spans, func(span string) bool {
		lacks := func(number string) bool { return !texts.Mentions(span, number) }
		return texts.Shape(span) == shape && !slices.ContainsFunc(given, lacks)
	})
	if shape == "" || len(alike) != 1 {
		return ""
	}
	return alike[0]
}
