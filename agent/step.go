package agent

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/agent/model"
	"errand/internal/texts"
	"errand/protocol"
)

// A turn is one step in the making: what the chooser is told, and then what it picked.
type turn struct {
	choice.Situation
	decision *ledger.Decided
	// doubted is the action that was held back as uncertain before the chooser picked.
	doubted *delivery
}

// errObserveAgain ends a step whose page could not be read yet.
var errObserveAgain = errors.New("the page must be observed again")

// step is the loop itself. It returns an error when the run is over.
func (r *run) step(ctx context.Context) error {
	t := new(turn)
	for _, stage := range []func(*run, context.Context, *turn) error{
		(*run).afford,    // is there budget for another step?
		(*run).observe,   // what does the page offer and say?
		(*run).intervene, // is there a wall, or anything else that errand deals with itself?
		(*run).choose,    // if not, what does the chooser pick, and is that on offer?
		(*run).perform,   // do it
	} {
		err := stage(r, ctx, t)
		if _, invalid := errors.AsType[choice.Invalid](err); invalid {
			return r.reject(t.decision, err.Error())
		} else if errors.Is(err, errObserveAgain) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) observe(ctx context.Context, t *turn) error {
	t.Situation = choice.Situation{
		Task: r.task, Today: r.recorder.run.Started, Ledger: r.ledger, Waits: r.config.waits,
		Files: r.config.Files, Schema: r.schema, Collected: r.sheet.Items(),
	}
	if err := r.observer.observe(ctx, t); err != nil {
		return cmp.Or(r.unreadable(ctx, err), errObserveAgain)
	}
	r.reader.brief(t)
	r.recovery.brief(t)
	r.camera.brief(ctx, t)
	t.CookieBanner = t.Page.Omitted.Covered > 0 && r.pages.HasCookieBanner(t.Page)
	return nil
}

func (r *run) intervene(_ context.Context, t *turn) error {
	if need := r.wall(t); need != "" {
		t.decision = r.logDecision(&ledger.Decided{Offer: t.Offer, Decision: choice.Decision{Op: protocol.OpAsk, Need: need, By: ledger.ByErrand}})
		return nil
	}
	if r.diverted && r.pages.Wall(t.Page) == "" {
		if r.diverted = false; !samePage(t.Page.URL, r.config.Start) {
			t.decision = r.own(t.Offer, protocol.Action{Op: protocol.OpOpen, URL: r.config.Start}, "Signing in led away from the start page.")
			return nil
		}
	}
	if len(r.ledger.Steps()) == 0 && t.Page.HTTPStatus >= http.StatusInternalServerError {
		return end(protocol.StatusUnavailable, "%s answered with the HTTP status %d; try again later", t.Page.URL, t.Page.HTTPStatus)
	}
	return nil
}

// choose asks the chooser and checks its pick. It asks again with a picture if words do not identify that pick.
func (r *run) choose(ctx context.Context, t *turn) error {
	for again := t.decision == nil; again; again = r.camera.secondLook(ctx, t) {
		d, err := r.chooser.Choose(ctx, t.Situation)
		if d.By != replay.By {
			r.recorder.run.Usage.ChooserCalls++
		}
		t.Page.Controls = slices.Concat(t.Page.Controls, d.Located)
		t.decision = &ledger.Decided{Decision: d, Offer: t.Offer}
		if err == nil {
			err = r.check(ctx, t)
		}
		r.logDecision(t.decision)
		if errors.Is(err, model.ErrNoVision) {
			return r.camera.turnedDown(t, &r.recorder)
		} else if err != nil {
			return err
		}
		t.doubted = r.recovery.doubted
	}
	return nil
}

func (r *run) perform(ctx context.Context, t *turn) error {
	d := t.decision
	if t.doubted != nil {
		// The action that was held back goes to the person, unless the chooser has found a better step.
		r.recovery.doubted = nil
		if d.Insist || d.Op == protocol.OpGiveUp || d.Op == protocol.OpAsk {
			return r.insist(ctx, t.doubted)
		}
	}
	switch d.Op {
	case protocol.OpDone:
		return r.finish(ctx, d)
	case protocol.OpGiveUp:
		return r.giveUp(d)
	case protocol.OpAsk:
		return r.askPerson(ctx, d)
	case protocol.OpRead, protocol.OpFind, protocol.OpLook, protocol.OpNote, protocol.OpCollect:
		return r.study(ctx, d)
	default:
		return r.act(ctx, d)
	}
}

// study takes a step that sends nothing to the page. The next observation acts on a find or a look.
func (r *run) study(ctx context.Context, d *ledger.Decided) (err error) {
	step := conclusion(d, lookSummary, protocol.Confirmed, "")
	step.Completes = true
	switch d.Op {
	case protocol.OpFind:
		step.Summary = "Search the page for " + texts.Quoted(d.Text)
	case protocol.OpNote:
		step.Summary = "Note " + texts.Quoted(d.Quotes[0].Text)
	case protocol.OpCollect:
		if err := r.sheet.Add(d.Data, d.Quotes, d.View, d.Page); err != nil {
			return choice.Invalid(err.Error())
		}
		step.Summary = "Collect the data on this page"
	case protocol.OpRead:
		if step.Step, err = r.reader.read(ctx, d); err != nil {
			return err
		}
		step.Action, step.Locators = protocol.Action{Op: d.Op, Target: protocol.Target{Ref: d.Reads}}, r.memory.locate(ctx, d, d.Reads)
	}
	return r.recorder.step(step, nil)
}

// reject records a decision that broke the rules as a failed step.
func (r *run) reject(d *ledger.Decided, reason string) error {
	step := conclusion(d, "Decide the next step", protocol.Refused, reason)
	if step.Op = cmp.Or(d.Op, protocol.OpDecide); len(d.Actions) > 0 {
		step.Action, step.Summary = d.Actions[0], summarize(d, d.Actions[0], r.ledger.Mask)
	}
	return cmp.Or(r.recorder.step(step, nil), r.recovery.failed(reason, ""))
}

// own makes errand's decision to take an action on a page. No picture plays a part in it.
func (r *run) own(on ledger.Offer, action protocol.Action, why string) *ledger.Decided {
	on.Picture, on.Climb, on.Canvas = nil, nil, ""
	d := &ledger.Decided{Decision: choice.Act(action), Offer: on}
	d.By, d.Why = ledger.ByErrand, why
	return r.logDecision(d)
}

// logDecision logs a decision. From here on, whatever it would type into a private field is masked.
func (r *run) logDecision(d *ledger.Decided) *ledger.Decided {
	for _, a := range d.Actions {
		if a.Text != "" && r.pages.IsPrivate(d.Control(a.Target.Ref)) {
			d.Private = append(d.Private, a.Text)
		}
	}
	r.ledger.Append(d)
	return d
}
