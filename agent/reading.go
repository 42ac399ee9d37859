package agent

import (
	"context"
	"fmt"
	"unicode/utf8"

	"errand/agent/internal/choice"
	"errand/internal/texts"
	"errand/protocol"
)

// readings are what a run has read in full: a page by scrolling, and the texts of fields.
type readings struct {
	// whole is nil if the browser cannot read so.
	whole WholeReader
	// page is the page that was last scrolled through. It holds until the next move.
	page  *protocol.Reading
	moves int
	// next is what the next turn shows.
	next *choice.Passage
	// unseen holds, for each text that was read, the parts that the chooser has yet to be shown.
	unseen map[string]map[int]bool
	// reminded says that the chooser was told of the parts that it skipped.
	reminded bool
}

func newReadings(browser Browser) readings {
	whole, _ := browser.(WholeReader)
	return readings{whole: whole, unseen: map[string]map[int]bool{}}
}

// read takes the step that reads all of the page or of a control.
func (r *run) read(ctx context.Context, t *turn) error {
	d := t.decision
	reading, err := r.readWhole(ctx, t, d.Reads)
	if fatal(protocol.ReasonOf(err)) {
		return err
	} else if err != nil {
		return r.reject(t, choice.Invalid(err.Error()))
	}
	passage := choice.NewPassage(d.Reads, r.mask(reading.Text), reading.Truncated, d.Part)
	if d.Part > passage.Parts {
		return r.reject(t, invalid("there is no part %d: the last is %d", d.Part, passage.Parts))
	}
	r.readings.show(reading.Text, passage)

	what := "the page"
	if c, ok := t.Control(d.Reads); ok {
		what = name(c)
	}
	step := protocol.Step{Op: protocol.OpRead, Summary: "Read all of " + what, Outcome: protocol.Confirmed}
	if d.Part > 0 && passage.Parts > 1 {
		step.Summary = fmt.Sprintf("Read part %d of %d of %s", d.Part, passage.Parts, what)
	}
	if reading.Truncated {
		step.Outcome, step.Reason = protocol.Unconfirmed, "only a part of it could be read"
	}
	a := &attempt{turn: t, action: protocol.Action{Op: protocol.OpRead, Target: protocol.Target{Ref: d.Reads}}, summary: step.Summary}
	past := choice.Past{Step: step, Action: a.action, Reached: d.Reached}
	r.memory.took(r.trace(ctx, a), past)
	r.recovery.took(t, false)
	return r.record(t, past, nil)
}

func (r *run) readWhole(ctx context.Context, t *turn, control protocol.Ref) (protocol.Reading, error) {
	switch kept := r.scrolledThrough(t.Page); {
	case r.readings.whole == nil:
		return protocol.Reading{}, protocol.ReasonUnsuitable.Errorf("this browser reads only what a page has drawn")
	case control != "":
		return r.readControl(ctx, control)
	case kept != nil:
		return *kept, nil
	}
	reading, err := waitOut(ctx, r.clock, func() (protocol.Reading, error) { return r.readings.whole.ReadAll(ctx, t.Page.Tab) })
	if err == nil {
		r.readings.page, r.readings.moves = &reading, r.policy.Inputs()
	}
	return reading, err
}

func (r *run) readControl(ctx context.Context, ref protocol.Ref) (protocol.Reading, error) {
	return waitOut(ctx, r.clock, func() (protocol.Reading, error) { return r.readings.whole.ReadControl(ctx, ref) })
}

// scrolledThrough returns the reading of all of a page, if nothing was done since it was taken.
func (r *run) scrolledThrough(page protocol.Observation) *protocol.Reading {
	if kept := r.readings.page; kept != nil && r.readings.moves == r.policy.Inputs() && kept.Tab == page.Tab && kept.URL == page.URL {
		return kept
	}
	return nil
}

// show has the next turn show a passage of a text.
func (s *readings) show(text string, passage choice.Passage) {
	key := digest(text)
	if s.unseen[key] == nil {
		s.unseen[key] = map[int]bool{}
		for part := range passage.Parts {
			s.unseen[key][part+1] = true
		}
	}
	if delete(s.unseen[key], passage.Part); passage.Part == 0 {
		clear(s.unseen[key])
	}
	s.next = &passage
}

// seen reports whether the chooser has been shown all of a text.
func (s *readings) seen(text string) bool {
	unseen, read := s.unseen[digest(text)]
	return read && len(unseen) == 0
}

// addReadings gives a turn what was read in full.
func (r *run) addReadings(t *turn) {
	t.Passage, r.readings.next = r.readings.next, nil
	if kept := r.scrolledThrough(t.Page); kept != nil && t.Page.Dialog == nil {
		t.View = t.View.WithScrolled(*kept)
	} else if t.Passage != nil && t.Passage.Of == "" {
		t.Passage = nil // the page has moved on
	}
	t.ReadsWhole = r.readings.whole != nil
}

// requireRead turns down a fill that would overwrite text which the chooser has not seen in full.
func (r *run) requireRead(ctx context.Context, t *turn, a protocol.Action) error {
	c, _ := t.Control(a.Target.Ref)
	if a.Op != protocol.OpFill || a.Append || a.Replace != "" || c.Kind != protocol.KindField || c.Value == "" || c.Is(protocol.StatePassword) {
		return nil
	}
	held := protocol.Reading{Text: c.Value, Truncated: utf8.RuneCountInString(c.Value) > choice.ShownValue}
	if r.readings.whole != nil {
		var err error
		if held, err = r.readControl(ctx, c.Ref); fatal(protocol.ReasonOf(err)) {
			return err
		} else if err != nil {
			return invalid("what %s holds could not be read, so it is not overwritten: %v", name(c), err)
		}
	}
	shown := texts.Clip(held.Text, choice.ShownValue+1) == texts.Clip(c.Value, choice.ShownValue)
	switch {
	case held.Truncated:
		return invalid("only a part of what %s holds can be read, so it is not overwritten; append to it, or replace a part", name(c))
	case shown || r.typed(held.Text):
		return nil
	case !r.readings.seen(held.Text):
		return invalid("%s holds %d characters that were not read, and fill would overwrite them; append, replace a part, or read all of it first",
			name(c), utf8.RuneCountInString(held.Text))
	}
	t.overwrites = true
	return nil
}

// typed reports whether a text is one that the run itself put into a field.
func (r *run) typed(text string) bool {
	for _, past := range r.history {
		if past.Op == protocol.OpFill && past.Outcome != protocol.Refused && past.Action.Text == text {
			return true
		}
	}
	return false
}

// unread says which part of the list on a page the chooser has not seen, or returns "".
func (r *run) unread(t *turn) string {
	kept := r.scrolledThrough(t.Page)
	switch {
	case kept == nil && t.View.Unscrolled && !r.scrolledToAnEnd(t.Page.URL):
		return "the page draws more as it is scrolled, and was not read to its end"
	case kept != nil && !r.readings.seen(kept.Text):
		return "some parts of the page were not read"
	}
	return ""
}

func (r *run) scrolledToAnEnd(url string) bool {
	for _, past := range r.history {
		if past.URL == url && past.Action.Direction == "down" && past.Receipt != nil && past.Receipt.Scrolled != nil && past.Receipt.Scrolled.AtEnd {
			return true
		}
	}
	return false
}
