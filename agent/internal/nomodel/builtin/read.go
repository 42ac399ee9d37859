package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// expect does "confirm the page says".
func (t turn) expect(c task.Clause) *choice.Decision {
	quote, doubt := t.proof.Expected(t.at)
	if doubt == nil && (t.at < len(t.task.Clauses)-1 || t.Schema != nil) {
		return &choice.Decision{Op: protocol.OpNote, Quotes: []ledger.Quote{quote}, Bookmark: t.at + 1, Why: "The page says what the task expects."}
	}
	done := &choice.Decision{Op: protocol.OpDone, Why: fmt.Sprintf("The task says “%s”.", c.Text)}
	if doubt == nil {
		return done
	}
	return cmp.Or(t.pursue(doubt), when(!t.proof.Facts().Sent, handOver(obstacle.Wall(t.Page))), done)
}

// arrival quotes the page that a task without a question led to: a new line that has the task's last words, or else the first.
func (t turn) arrival() []ledger.Quote {
	// A download leaves the page as it was. Its file is the proof, and its row says which one it was.
	if moves := t.Ledger.Moves(); len(moves) > 0 && moves[len(moves)-1].Action.Op == protocol.OpDownload {
		c := cmp.Or(moves[len(moves)-1].Receipt.Control, &protocol.Control{})
		rows := seq.Filter(t.View.Spans, func(span string) bool {
			return strings.Contains(span, c.Name) && words.Keys(c.Context).Within(words.Keys(span))
		})
		if len(rows) != 1 {
			return nil
		}
		return t.View.Quotes(rows...)
	}
	var keys words.Words
	if n := len(t.task.Clauses); n > 0 {
		keys = words.Keys(t.task.Clauses[n-1].Target + " " + t.task.Clauses[n-1].Value)
	}
	best, _ := seq.Best(seq.Filter(t.View.Spans, t.Ledger.IsNew), func(span string) int {
		return 1 + len(keys) - len(keys.Without(words.Keys(span)))
	})
	return t.View.Quotes(best[:min(len(best), 1)]...)
}

// lookUp answers a question from the one line, label or table cell that has all of its words.
func (t turn) lookUp(c task.Clause) *choice.Decision {
	if d := t.openFile(c); d != nil {
		return d
	}
	if t.Schema != nil {
		return cmp.Or(t.collect(), &choice.Decision{Op: protocol.OpDone, Why: "Nothing points to more data."})
	}
	if d := t.readThrough(t.View.Unscrolled); d != nil {
		return d
	}
	subject := cmp.Or(t.answer(whichControl), c.Target)
	asking := words.Keys("what which when where who how much many long page say show tell there")
	found := t.facts(words.Keys(subject).Without(asking))
	if t.File != nil {
		// What the file says comes first, and the page is no stand-in for a file that the question names.
		file, keys := t.inFile(subject)
		if inFile := file.facts(keys.Without(asking)); len(inFile) > 0 || t.fileNamedIn(c.Text) != "" {
			t, found = file, inFile
		}
	}
	if d := t.illegibleFile(); d != nil && t.View != t.File {
		return d // the answer may be in the file, and the page's another
	}
	if len(found) == 1 {
		d := &choice.Decision{Op: protocol.OpNote, Quotes: t.View.Quotes(found[0]...), Bookmark: t.at + 1, Why: "One line has all the words of the question."}
		if t.at == len(t.task.Clauses)-1 {
			d.Op = protocol.OpDone
		}
		return d
	}
	if len(found) > 1 {
		return ask(whichControl, "Several lines fit “%s”, such as “%s” and “%s”. Give words that only the right one has.",
			c.Text, texts.Clip(strings.Join(found[0], " "), 80), texts.Clip(strings.Join(found[1], " "), 80))
	}
	return cmp.Or(scanned(t.View), handOver(obstacle.Suspect(t.Page)), t.wait(1),
		ask(whichControl, "No line on this page has the words of “%s”. What does the page call it?", c.Text))
}

// facts returns the best answers to a question, each as the spans to quote.
func (t turn) facts(keys words.Words) [][]string {
	var best [][]string
	top, spans := 0, t.View.Spans
	offer := func(rank int, quote ...string) {
		if rank > top {
			best, top = nil, rank
		}
		// Two answers are enough to know that the question has no single one.
		if rank == top && len(best) < 2 && !slices.ContainsFunc(best, func(b []string) bool { return slices.Equal(b, quote) }) {
			best = append(best, quote)
		}
	}
	control := func(span string) bool {
		return slices.ContainsFunc(t.Page.Controls, func(c protocol.Control) bool {
			return c.Kind == button && !isCell(c) && strings.Contains(span, c.Name) && len(c.Name) > len(span)/2
		})
	}
	var header string
	for i, span := range spans {
		if !strings.Contains(span, "\t") {
			header = ""
		} else if header == "" {
			header = span
		}
		has := words.Keys(span)
		missing := keys.Without(has)
		if len(missing) == len(keys) || control(span) {
			continue
		}
		label, value, labelled := strings.Cut(strings.Replace(span, "\t", ":", 1), ":")
		switch {
		case len(missing) > 0:
			if header != "" && header != span && missing.Within(words.Keys(header)) {
				offer(2, header, span)
			}
		case labelled && strings.TrimSpace(value) != "" && words.Keys(label).Within(keys) && strings.Count(span, "\t") <= 1:
			offer(4, span)
		case has.Within(keys):
			// A label stands alone, and its value is a short next line.
			if i+1 < len(spans) && len(words.Split(spans[i+1])) <= 6 && !control(spans[i+1]) {
				offer(3, span, spans[i+1])
			}
		case span == header && strings.Count(span, "\t") > 1:
		case words.Numeric(span) || labelled:
			offer(2, span)
		default:
			offer(1, span)
		}
	}
	return best
}
