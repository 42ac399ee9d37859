package replay

import (
	"bytes"
	"encoding/json"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/extract"
	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/protocol"
)

// A Guess finds data by the labels that a schema's names match, as the built-in chooser does.
type Guess func(*extract.Shape, []string) (json.RawMessage, []string)

func (g Guess) reader(s *extract.Shape) extract.Reader {
	return func(spans []string) (json.RawMessage, []string) { return g(s, spans) }
}

// pageWaits is how often to wait for a list's next page to take the place of the last.
const pageWaits = 2

// collected reports whether a step that collects has all its data, from however many pages the list has today.
func (c *Chooser) collected(s choice.Situation, step routine.Step) bool {
	taken, found := c.lastCollect()
	if !found {
		return false
	}
	if s = source(s, step); s.Ledger.LastStep().Op == protocol.OpCollect {
		_, more := nextPage(c.Pages, s.Offer)
		return !step.AllPages || !more
	}
	// A "next" that is never disabled leads to the last page again.
	data, _ := c.readerFor(s, step)(s.View.Joined())
	return bytes.Equal(data, taken.Of.Data) && c.waits >= pageWaits
}

// lastCollect returns the last step that took data for the routine's next one.
func (c *Chooser) lastCollect() (ledger.Step, bool) {
	for i, past := range slices.Backward(c.ledger.Steps()) {
		if past.Op == protocol.OpCollect && past.Outcome == protocol.Confirmed {
			return past, c.stood[i] == c.next
		}
	}
	return ledger.Step{}, false
}

// collect returns the next thing to do for a step that collects: read the page to its end, take its data, or turn it.
func (c *Chooser) collect(s choice.Situation, step routine.Step) (choice.Decision, bool) {
	last := s.Ledger.LastStep()
	taken, began := c.lastCollect()
	if s.Schema == nil {
		return choice.Decision{}, false
	}
	if began && last.Op == protocol.OpCollect {
		next, found := nextPage(c.Pages, s.Offer)
		return choice.Act(choice.On(protocol.OpClick, next)), found
	}
	hasPane := slices.ContainsFunc(s.Page.Controls, func(c protocol.Control) bool { return c.Kind == protocol.KindPane })
	mayGrow := s.View.ShowsPart() || s.Schema.Lists() && (s.Page.MoreBelow || hasPane)
	if mayGrow && s.ReadsWhole && !s.View.Scrolled && last.Op != protocol.OpRead {
		return choice.Decision{Op: protocol.OpRead}, true
	}
	data, read := c.readerFor(s, step)(s.View.Joined())
	isNew := data != nil && (!began || !bytes.Equal(data, taken.Of.Data))
	return choice.Decision{Op: protocol.OpCollect, Data: data, Quotes: s.View.Quotes(read...), Bookmark: step.Reached}, isNew
}

func (c *Chooser) readerFor(s choice.Situation, step routine.Step) extract.Reader {
	if step.Layout == nil {
		return c.Guess.reader(s.Schema.Shape)
	}
	return s.Schema.ReaderOf(step.Layout)
}

// nextPage returns the control that leads to more of a page's list.
func nextPage(pages wording.Pages, on ledger.Offer) (protocol.Control, bool) {
	name := pages.Paging(on.Page, nil).Next
	return seq.First(on.Page.Controls, func(c protocol.Control) bool {
		return name != "" && c.Name == name && !c.Is(protocol.StateDisabled) && c.Href != on.Page.URL
	})
}

// collecting returns the one step that stands for those from a collect on that go through the same
// list, and how many they are. It is not ok if only a chooser can tell which data is wanted.
func (d Draft) collecting(steps []ledger.Step) (_ routine.Step, n int, ok bool) {
	var samples []extract.Sample
	var last ledger.Step
	for i, past := range steps {
		next, more := nextPage(d.Pages, past.Of.Offer)
		turns := more && past.Op == protocol.OpClick && past.Action.Target.Ref == next.Ref
		looks := ledger.Passive(past.Op) || past.Op == protocol.OpRead && past.Of.Reads == ""
		if past.Op == protocol.OpCollect && past.Outcome == protocol.Confirmed {
			quoted := seq.Map(past.Of.Quotes, func(q ledger.Quote) string { return q.Text })
			samples, last, n = append(samples, extract.Sample{Data: past.Of.Data, Spans: past.Of.Source().View.Joined(), Quoted: quoted}), past, i+1
		} else if !turns && !looks && past.Outcome != protocol.Refused {
			break
		}
	}
	_, left := nextPage(d.Pages, last.Of.Source())
	step := routine.Step{Action: protocol.Action{Op: protocol.OpCollect}, Summary: "Collect the data", AllPages: d.Schema.Lists() && !left}
	if step.InFile = last.Of.FromFile(); step.InFile {
		step.Summary += " in the file"
	} else if step.AllPages {
		step.Summary += " from every page of the list"
	}
	guessed := d.Guess.reader(d.Schema.Shape).Gives(samples)
	if guessed && d.Chooser == choice.BuiltIn {
		return step, n, true
	}
	// The items that a task picks may happen to be all there are today. A list that was gathered item by item may have others tomorrow.
	picks := d.Task.ByComparison || d.Task.ByPosition || d.Task.ByDay
	all := seq.Count(d.Ledger.Steps(), func(s ledger.Step) bool { return s.Op == protocol.OpCollect && s.Outcome == protocol.Confirmed })
	if d.Schema.Lists() && (picks || left && len(samples) > 1 || all > len(samples) && samples[0].Items() == 1) {
		return step, n, false
	}
	step.Layout = d.Schema.Learn(samples, d.Task.Text)
	return step, n, step.Layout != nil
}
