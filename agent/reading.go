package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A wholeReading reads what one observation cannot show: a page by scrolling through it, and the long texts of fields.
type wholeReading struct {
	// browser is nil if it cannot read so.
	browser WholeReader
	clock   *clock
	ledger  *ledger.Ledger

	// page is the page that was last scrolled through, after so many moves. It holds until the next.
	page  *protocol.Reading
	moves int
	// next is what the next turn shows.
	next *choice.Excerpt
	// unseen holds, for each text that was read, the parts that the chooser has yet to be shown.
	unseen map[string]map[int]bool
	// reminded says that the chooser was told of the parts that it skipped.
	reminded bool
}

// read carries out the decision to read all of the page or of a control.
func (r *wholeReading) read(ctx context.Context, d *ledger.Decided) (protocol.Step, error) {
	step := protocol.Step{Op: protocol.OpRead, Outcome: protocol.Confirmed}
	reading, err := r.text(ctx, d.Page, d.Reads)
	if fatal(protocol.ReasonOf(err)) {
		return step, err
	} else if err != nil {
		return step, choice.Invalid(err.Error())
	}
	excerpt := choice.NewExcerpt(d.Reads, r.ledger.Mask(reading.Text), reading.Truncated, d.Part)
	if d.Part > excerpt.Parts {
		return step, choice.Invalidf("there is no part %d: the last is %d", d.Part, excerpt.Parts)
	}
	r.show(reading.Text, excerpt)

	what := "the page"
	if d.Reads != "" {
		what = name(d.Control(d.Reads))
	}
	if step.Summary = "Read all of " + what; d.Part > 0 && excerpt.Parts > 1 {
		step.Summary = fmt.Sprintf("Read part %d of %d of %s", d.Part, excerpt.Parts, what)
	}
	if reading.Truncated {
		step.Outcome, step.Reason = protocol.Unconfirmed, "only a part of it could be read"
	}
	return step, nil
}

// text returns all the text of a control or, without one, of the page.
func (r *wholeReading) text(ctx context.Context, page protocol.Observation, control protocol.Ref) (protocol.Reading, error) {
	switch kept := r.scrolledThrough(page); {
	case r.browser == nil:
		return protocol.Reading{}, protocol.ReasonUnsuitable.Errorf("this browser reads only what a page has drawn")
	case control != "":
		return waitOut(ctx, r.clock, func() (protocol.Reading, error) { return r.browser.ReadControl(ctx, control) })
	case kept != nil:
		return *kept, nil
	}
	reading, err := waitOut(ctx, r.clock, func() (protocol.Reading, error) { return r.browser.ReadAll(ctx, page.Tab) })
	if err == nil {
		r.page, r.moves = &reading, len(r.ledger.Moves())
	}
	return reading, err
}

// scrolledThrough returns the reading of all of a page, if nothing was done since it was taken.
func (r *wholeReading) scrolledThrough(page protocol.Observation) *protocol.Reading {
	if kept := r.page; kept != nil && r.moves == len(r.ledger.Moves()) && kept.Tab == page.Tab && kept.URL == page.URL {
		return kept
	}
	return nil
}

// show has the next turn show an excerpt of a text.
func (r *wholeReading) show(text string, excerpt choice.Excerpt) {
	key := ledger.Digest(text)
	if r.unseen[key] == nil {
		r.unseen[key] = map[int]bool{}
		for part := range excerpt.Parts {
			r.unseen[key][part+1] = true
		}
	}
	if delete(r.unseen[key], excerpt.Part); excerpt.Part == 0 {
		clear(r.unseen[key])
	}
	r.next = &excerpt
}

// seen reports whether the chooser has been shown all of a text.
func (r *wholeReading) seen(text string) bool {
	unseen, read := r.unseen[ledger.Digest(text)]
	return read && len(unseen) == 0
}

// brief gives a turn what was read in full.
func (r *wholeReading) brief(t *turn) {
	t.Excerpt, r.next = r.next, nil
	if kept := r.scrolledThrough(t.Page); kept != nil && t.Page.Dialog == nil {
		t.View = t.View.WithScrolled(*kept)
	} else if t.Excerpt != nil && t.Excerpt.Of == "" {
		t.Excerpt = nil // the page has moved on
	}
	t.ReadsWhole = r.browser != nil
	t.Peek = func(ctx context.Context, room int) *choice.Excerpt { return r.peek(ctx, t.Page, t.Task.Text, room) }
}

// peek reads a page's one long field without being asked, which spares a model the turn. Of one that there is no room for it picks some lines.
func (r *wholeReading) peek(ctx context.Context, page protocol.Observation, task string, room int) *choice.Excerpt {
	long := seq.Filter(page.Controls, choice.HoldsLongText)
	if len(long) != 1 || r.browser == nil {
		return nil
	}
	reading, err := r.text(ctx, page, long[0].Ref)
	excerpt := choice.NewExcerpt(long[0].Ref, r.ledger.Mask(reading.Text), reading.Truncated, 1)
	if err != nil {
		return nil
	}
	if excerpt.Parts > 1 || len(excerpt.Text)+strings.Count(excerpt.Text, "\n")*choice.LineOverhead > room {
		excerpt = choice.PickedExcerpt(long[0].Ref, r.ledger.Mask(reading.Text), task, room)
		return &excerpt
	}
	r.show(reading.Text, excerpt)
	r.next = nil
	return &excerpt
}

// requireRead turns down a fill that would overwrite text which the chooser has not seen in full, and a key that would select it for the next to overwrite.
func (r *wholeReading) requireRead(ctx context.Context, d *ledger.Decided, a protocol.Action) error {
	c := d.Control(a.Target.Ref)
	if a.Target.IsZero() {
		c, _ = seq.First(d.Page.Controls, func(c protocol.Control) bool { return c.Is(protocol.StateFocused) })
	}
	replacesAll := a.Op == protocol.OpFill && !a.Append && a.Replace == "" || a.Op == protocol.OpPress && selectsToAnEnd(a.Key)
	holdsText := c.Kind == protocol.KindField && c.Value != "" && !c.Is(protocol.StatePassword)
	if !replacesAll || !holdsText {
		return nil
	}
	held := protocol.Reading{Text: c.Value, Truncated: utf8.RuneCountInString(c.Value) > choice.ShownValue}
	if r.browser != nil {
		var err error
		if held, err = r.text(ctx, d.Page, c.Ref); fatal(protocol.ReasonOf(err)) {
			return err
		} else if err != nil {
			return choice.Invalidf("what %s holds could not be read, so it is not overwritten: %v", name(c), err)
		}
	}
	shown := texts.Clip(held.Text, choice.ShownValue+1) == texts.Clip(c.Value, choice.ShownValue)
	switch {
	case held.Truncated:
		return choice.Invalidf("only a part of what %s holds can be read, so it is not overwritten; append to it, or replace a part", name(c))
	case shown || r.typed(held.Text):
		return nil
	case !r.seen(held.Text):
		return choice.Invalidf("%s holds %d characters that were not read, and this would overwrite them; append, replace a part, or read all of it first",
			name(c), utf8.RuneCountInString(held.Text))
	}
	d.Overwrites = true
	return nil
}

// selectsToAnEnd reports whether a key selects all of a text, or all of it on one side of the caret.
func selectsToAnEnd(key string) bool {
	parts := strings.Split(strings.ToLower(key), "+")
	has := func(names ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(names, part) })
	}
	toAnEnd := has("home", "end", "up", "down", "arrowup", "arrowdown")
	return has("control", "ctrl", "meta", "cmd", "command") && (has("a") || has("shift") && toAnEnd)
}

// typed reports whether a text is one that the run itself put into a field.
func (r *wholeReading) typed(text string) bool {
	return slices.ContainsFunc(r.ledger.Moves(), func(m *ledger.Move) bool { return m.Action.Op == protocol.OpFill && m.Action.Text == text })
}

// unread says which part of the list on a page the chooser has not seen, or returns "".
func (r *wholeReading) unread(d *ledger.Decided) string {
	scrolledDown := slices.ContainsFunc(r.ledger.Steps(), func(s ledger.Step) bool {
		return s.URL == d.Page.URL && s.Action.Direction == "down" && s.ScrolledToEnd()
	})
	switch kept := r.scrolledThrough(d.Page); {
	case kept == nil && d.View.Unscrolled && !scrolledDown:
		return "the page draws more as it is scrolled, and was not read to its end"
	case kept == nil && d.View.ShowsPart() && !d.View.Unscrolled:
		return "the page holds a PDF that was not read to its end"
	case kept != nil && !r.seen(kept.Text):
		return "some parts of the page were not read"
	}
	return ""
}
