package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
		Schema: r.schema, Collected: r.sheet.Items(),
	}
	if err := r.observer.observe(ctx, t); err != nil {
		return cmp.Or(r.unreadable(ctx, err), errObserveAgain)
	}
	r.recorder.run.Start = cmp.Or(r.recorder.run.Start, t.Page.URL)
	r.reader.brief(t)
	r.files.brief(ctx, t)
	r.recovery.brief(t)
	r.camera.brief(ctx, t)
	return nil
}

// choose asks the chooser and checks its pick. It asks again with a picture if words do not identify that pick.
func (r *run) choose(ctx context.Context, t *turn) error {
	for again := t.decision == nil; again; again = r.camera.secondLook(ctx, t) {
		r.recorder.doing("Decide the next step")
		d, err := r.chooser.Choose(ctx, t.Situation)
		if d.By != replay.By && !d.Ahead {
			r.meter.update(func(u *protocol.Usage) { u.ChooserCalls++ })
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
	if r.latest != nil && r.latest.request.AskAboutLate(ctx) {
		return r.redoLate(ctx)
	}
	if t.doubted != nil {
		// The action that was held back goes to the person, unless the chooser has found a better step.
		r.recovery.doubted = nil
		noOtherWay := d.Op == protocol.OpGiveUp || d.Op == protocol.OpAsk
		if d.Insist || noOtherWay && !t.doubted.request.Misaimed {
			return r.insist(ctx, t.doubted)
		}
	}
	if err := r.keep(d); err != nil {
		return err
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
		r.recorder.run.Findings, r.refusal = nil, "" // they were about the run as it stood
		return r.act(ctx, d)
	}
}

// keep logs the lines that a model keeps beside a decision, as a note of their own.
func (r *run) keep(d *ledger.Decided) error {
	if len(d.Notes.Kept) == 0 {
		return nil
	}
	note := &ledger.Decided{Decision: choice.Decision{Op: protocol.OpNote, Quotes: d.Notes.Kept}, Offer: d.Offer}
	note.Picture, note.Climb = nil, nil
	return r.recorder.step(conclusion(note, noteSummary(note.Quotes), protocol.Confirmed, ""), nil)
}

func noteSummary(quotes []ledger.Quote) string {
	if more := len(quotes) - 1; more > 0 {
		return fmt.Sprintf("Note %s and %d more", texts.Quoted(quotes[0].Text), more)
	}
	return "Note " + texts.Quoted(quotes[0].Text)
}

// study takes a step that sends nothing to the page. The next observation acts on a find or a look.
func (r *run) study(ctx context.Context, d *ledger.Decided) (err error) {
	step := conclusion(d, lookSummary, protocol.Confirmed, "")
	step.Completes = true
	switch d.Op {
	case protocol.OpFind:
		step.Summary = "Search the page for " + texts.Quoted(d.Text)
	case protocol.OpNote:
		step.Summary = noteSummary(d.Quotes)
	case protocol.OpCollect:
		if err := r.sheet.Add(d.Data, d.Quotes, d.Source().View, d.Source().Page); err != nil {
			return choice.Invalid(err.Error())
		}
		if step.Summary = "Collect the data on this page"; d.FromFile() {
			step.Summary = "Collect the data in " + texts.Quoted(d.File.Title)
		}
	case protocol.OpRead:
		read := r.reader.read
		if d.FileName != "" {
			read = r.files.read
		}
		if step.Step, err = read(ctx, d); err != nil {
			return err
		}
		step.Action, step.Locators = protocol.Action{Op: d.Op, Target: protocol.Target{Ref: d.Reads}}, r.memory.locate(ctx, d, d.Reads)
		if d.FileName != "" {
			step.Action.Files = []string{r.ledger.FileAtHand().File}
		}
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
	for _, a := range slices.Concat(d.Actions, d.Later) {
		c := d.Control(a.Target.Ref)
		if c.Ref == "" {
			c.Name = string(a.Target.Ref) // a control that is yet to come up goes by its name
		}
		if a.Text != "" && r.pages.IsPrivate(c) {
			d.Private = append(d.Private, a.Text)
		}
	}
	r.ledger.Append(d)
	return d
}
