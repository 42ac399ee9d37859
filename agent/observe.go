package agent

import (
	"context"
	"slices"

	"errand/agent/internal/choice"
	"errand/protocol"
)

// A turn is one decision: what was seen, and what was picked.
type turn struct {
	choice.Situation
	decision choice.Decision
	climb    *protocol.Climb
	// overruled is what the chooser picked, where that became a question to the person.
	overruled protocol.Target
	// overwrites says that the decision replaces a long text, which the run has read.
	overwrites bool
	// print is the same for two pages that show the same.
	print string
}

// sight is what one observation hands on to the next.
type sight struct {
	// find is the text that the chooser asked to search for.
	find string
	// climb is the rung that it asked for, and surface the control that it points into.
	climb   *protocol.Climb
	surface protocol.Ref
	// earlier are the controls that were offered before the last action.
	earlier []protocol.Control
	// diverted says that the start page led to a sign-in, which may end elsewhere.
	diverted bool
	// blind is the ending of a run that needs a picture, once its model has turned one down.
	blind error
	// failures counts the readings in a row that failed.
	failures int
}

// observe reads the page for a step. It returns nil if the page could not be read yet.
func (r *run) observe(ctx context.Context) (*turn, error) {
	page, err := r.browser.Observe(ctx, protocol.Query{Text: r.sight.find, Task: r.config.Task, Limit: r.config.Controls})
	reading := protocol.Reading{URL: page.URL}
	if err == nil && page.Dialog == nil {
		reading, err = r.browser.Read(ctx, page.Tab)
	}
	if err != nil {
		return nil, r.unreadable(ctx, err)
	}
	sought := r.sight.find
	r.sight.find, r.sight.failures = "", 0
	for i, c := range page.Controls {
		page.Controls[i].Value = r.mask(c.Value)
	}
	r.policy.Saw(page)
	t := &turn{print: fingerprint(page), Situation: choice.Situation{
		Task: r.task, Today: r.state.Started, Sought: sought, Blind: r.sight.blind != nil, Page: page, Earlier: r.sight.earlier, Ledger: r.ledger, History: r.history,
		Files: r.config.Files, Schema: r.config.Schema, Collected: r.sheet.Items(),
	}}
	if page.Dialog == nil {
		t.View = r.ledger.Saw(page, reading)
	} else {
		t.View = r.ledger.Last()
	}
	r.addReadings(t)
	for _, s := range r.config.Secrets {
		if shows(page, s.Origin) {
			t.Secrets = append(t.Secrets, s.Name)
		}
	}
	if r.manyTabs {
		t.Tabs = r.readableTabs(ctx)
	}
	r.recovery.brief(t)
	r.climb(ctx, t)
	return t, nil
}

// unreadable decides what becomes of a run whose page cannot be read.
func (r *run) unreadable(ctx context.Context, err error) error {
	const tries = 3
	r.sight.failures++
	switch reason := protocol.ReasonOf(err); {
	case r.sight.failures >= tries:
		return err
	case reason == protocol.ReasonOutOfScope:
		return r.foreignTab(ctx, err)
	case slices.Contains([]protocol.Reason{protocol.ReasonFrameNavigated, protocol.ReasonDetached, protocol.ReasonDialogOpen}, reason):
		return nil
	}
	return err
}

// think takes a step that sends nothing to the page.
func (r *run) think(t *turn) error {
	d, step := t.decision, protocol.Step{Op: t.decision.Op, Outcome: protocol.Confirmed}
	switch d.Op {
	case protocol.OpFind:
		r.sight.find, step.Summary = d.Text, "Search the page for "+quoted(d.Text)
	case protocol.OpLook:
		r.sight.climb, r.sight.surface = asked(d), d.Surface
		step.Summary = "Look at a picture of the page"
	case protocol.OpCollect:
		if err := r.sheet.Add(d.Data, d.Quotes, t.View, t.Page); err != nil {
			return r.reject(t, choice.Invalid(err.Error()))
		}
		step.Summary = "Collect the data on this page"
	default:
		r.ledger.Keep(d.Quotes...)
		r.memory.noted(t)
		step.Summary = "Note " + quoted(d.Quotes[0].Text)
	}
	r.recovery.took(t, false)
	return r.record(t, choice.Past{Step: step, Reached: d.Reached}, nil)
}
