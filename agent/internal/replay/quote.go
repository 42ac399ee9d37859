package replay

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/routine"
	"errand/protocol"
)

// Hash is the same for two pages that say the same, in any order unless the task
// picks by position. If it speaks of a day such as tomorrow, the date counts too.
func Hash(s choice.Situation) string {
	asked, lines := words.Split(s.Task.Text), slices.Clone(s.View.Spans)
	if !words.Positions.In(asked) {
		for i, line := range lines {
			// Controls that stand side by side make one line.
			lines[i] = strings.Join(slices.Sorted(strings.FieldsSeq(line)), " ")
		}
		slices.Sort(lines)
	}
	if words.Days.In(asked) {
		lines = append(lines, s.Today.Format(time.DateOnly))
	}
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return fmt.Sprintf("%x", sum[:8])
}

// quote finds a step's quotes on today's page. The remembered answer is given
// only if they are word for word the same; otherwise today's quotes are the answer.
func (c *Chooser) quote(s choice.Situation, step routine.Step) (choice.Decision, bool) {
	asked := words.Split(s.Task.Text)
	asks := s.Task.Has(task.Ask) || !s.Ledger.Facts().Sent
	// An answer that was picked out or worked out may be wrong although its quote still stands.
	if asks && step.Page != Hash(s) && (words.Relative.In(asked) || words.Computed.In(asked)) {
		return choice.Decision{}, false
	}
	d := choice.Decision{Op: step.Op, Reached: step.Reached}
	same := true
	for _, old := range step.Quotes {
		span := successor(old, s.View.Spans, asked)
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
	_, doubt := s.Ledger.Verify(proof.Claim{Answer: d.Text, Quotes: d.Quotes})
	return d, doubt == nil || doubt.Settled || s.Ledger.Pending()
}

// successor returns the span that is an old quote, or else the only one that
// differs from it in its numbers alone and keeps those that the task gave.
func successor(old string, spans []string, asked words.Words) string {
	if slices.Contains(spans, old) {
		return old
	}
	shape, found := proof.Shape(old), ""
	given := slices.DeleteFunc(words.Split(old), func(w string) bool { return !asked.Has(w) })
	for _, span := range spans {
		if shape == "" || proof.Shape(span) != shape || len(given.Without(words.Split(span))) > 0 {
			continue
		}
		if found != "" {
			return ""
		}
		found = span
	}
	return found
}
