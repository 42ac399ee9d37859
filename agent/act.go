package agent

import (
	"cmp"
	"context"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/permit"
	"errand/protocol"
)

// An attempt is one action on its way through the door.
type attempt struct {
	turn    *turn
	action  protocol.Action
	summary string
	// last says that it completes its decision.
	last bool

	// request holds what the gate made of it.
	request permit.Request
	receipt protocol.Receipt
}

func (r *run) newAttempt(t *turn, action protocol.Action, last bool) *attempt {
	summary := r.summary(t, action)
	return &attempt{turn: t, action: action, summary: summary, last: last, request: r.policy.Request(action, summary)}
}

// act sends a decision's actions in order, until one of them is not confirmed or brings up another page.
func (r *run) act(ctx context.Context, t *turn) error {
	for i, action := range t.decision.Actions {
		a := r.newAttempt(t, action, i == len(t.decision.Actions)-1)
		if err := r.carry(ctx, a); err != nil || a.receipt.Outcome != protocol.Confirmed {
			return err
		}
		if c := a.receipt.Changes; c.URL != "" || c.Blocked != "" || len(c.Tabs)+len(c.Dialogs) > 0 {
			break
		}
	}
	return nil
}

// carry sends an action, puts it to the person for as long as the gate holds it, and deals with what came of it.
func (r *run) carry(ctx context.Context, a *attempt) error {
	for {
		if err := r.send(ctx, a); err != nil {
			return err
		}
		switch {
		case a.request.Pause == nil:
			return r.aftermath(ctx, a)
		case a.request.Avoidable() && a.turn.decision.By != byErrand:
			r.recovery.doubted = a
			if r.recovery.failed(a.request.Refusal, a.action.Target.Ref) == nil {
				return nil
			}
			r.recovery.doubted = nil
		}
		if err := r.approve(ctx, a); err != nil {
			return err
		}
	}
}

// insist asks the person about an uncertain action, once recovery has found no better step.
func (r *run) insist(ctx context.Context, a *attempt) error {
	if err := r.approve(ctx, a); err != nil {
		return err
	}
	return r.carry(ctx, a)
}

// send takes an action to the door once, and records the step.
func (r *run) send(ctx context.Context, a *attempt) error {
	t := a.turn
	if err := r.affordable(ctx); err != nil {
		return err
	}
	picture := r.illustrate(ctx, t, a.action)
	trace := r.trace(ctx, a)
	if err := r.readBefore(ctx, a); err != nil {
		return err
	}
	a.receipt = a.request.Try(ctx, r.browser.Act)
	a.receipt.Op = a.action.Op
	r.ledger.Did(proof.Deed{
		Action: a.action, Receipt: a.receipt, Irreversible: a.request.Risky, Effects: a.request.Effects(a.receipt),
		Answers: a.request.AnswersDialog(), Aside: r.aside(a), Own: t.decision.By == byErrand,
	})

	receipt := a.receipt
	past := choice.Past{Action: a.action, Step: protocol.Step{
		Op: a.action.Op, Summary: a.summary, Outcome: receipt.Outcome, Reason: cmp.Or(a.request.Refusal, receipt.Detail, string(receipt.Reason)),
		Allowed: a.request.By, Receipt: &receipt,
	}}
	if a.last {
		past.Reached = t.decision.Reached
	}
	r.memory.took(trace, past)
	return cmp.Or(a.request.Err, r.record(t, past, picture))
}

// aside reports whether an attempt answered a cookie banner that the task does not speak of.
func (r *run) aside(a *attempt) bool {
	c := a.receipt.Control
	if c == nil || a.request.Risky || words.Cookies.In(words.Split(r.config.Task)) || words.Keys(r.config.Task).Meets(words.Keys(c.Name)) {
		return false
	}
	return obstacle.AnswersBanner(a.turn.Page, *c)
}

// readBefore notes what the page says just before an action, which is what its evidence must be new against.
func (r *run) readBefore(ctx context.Context, a *attempt) error {
	if op := a.action.Op; a.turn.Page.Dialog != nil || a.turn.View == nil || op == protocol.OpWait || op == protocol.OpScroll || op == protocol.OpHover {
		return nil
	}
	reading, err := r.browser.Read(ctx, 0)
	if fatal(protocol.ReasonOf(err)) {
		return err
	}
	// What could not be read counts as cut short, and proves nothing new.
	reading.Truncated = reading.Truncated || err != nil
	r.ledger.Read(reading)
	return nil
}

func fatal(reason protocol.Reason) bool {
	return slices.Contains([]protocol.Reason{protocol.ReasonCancelled, protocol.ReasonUnavailable, protocol.ReasonCrashed}, reason)
}

// aftermath hands what a receipt says on to the next step.
func (r *run) aftermath(ctx context.Context, a *attempt) error {
	receipt, t, op := a.receipt, a.turn, a.action.Op
	r.manyTabs = r.manyTabs || len(receipt.Changes.Tabs) > 0
	if receipt.Outcome != protocol.Refused && op != protocol.OpWait && op != protocol.OpScroll && t.Page.Dialog == nil {
		r.sight.earlier = slices.Concat(t.Page.Controls, t.Withheld)
	}
	switch {
	case fatal(receipt.Reason):
		return failure(receipt)
	case receipt.Changes.Blocked != "":
		return r.blocked(ctx, a)
	case op == protocol.OpWait:
		r.recovery.took(t, false)
		r.recovery.withheld = nil
		return nil
	case receipt.Outcome == protocol.Refused:
		return r.recovery.failed(cmp.Or(a.request.Refusal, receipt.Detail), a.blamed())
	case receipt.Outcome == protocol.Unconfirmed:
		return r.recovery.failed("it was sent, but "+receipt.Detail, a.blamed())
	}
	if t.Surface != "" && (a.action.At != nil || op == protocol.OpPress) {
		r.sight.climb, r.sight.surface = &protocol.Climb{Rung: rungPoint, Reason: "the last step was inside the canvas"}, t.Surface
	}
	silent := !showsEffect(receipt) && t.Surface == ""
	if !silent {
		r.recovery.moved()
	}
	if a.last {
		r.recovery.took(t, silent)
	}
	return nil
}

// showsEffect reports whether a confirmed action did something, even if the page reads as it did.
// A scroll and a drag are confirmed only by their effects.
func showsEffect(r protocol.Receipt) bool {
	c := r.Changes
	listed := len(c.Requests) + len(c.Appeared) + len(c.Control) + len(c.Downloads) + len(c.Dialogs)
	return listed > 0 || c.Copied != "" || r.Op == protocol.OpScroll || r.Op == protocol.OpDrag
}

// blamed returns the control to withhold after a failure, unless the fault was in the value, the point or the place of a drop.
func (a *attempt) blamed() protocol.Ref {
	if a.action.Op == protocol.OpDrag && a.receipt.Reason == protocol.ReasonNoEffect {
		return ""
	}
	if a.action.At != nil || a.action.Op == protocol.OpSelect && a.receipt.Reason == protocol.ReasonNotFound ||
		a.receipt.Reason == protocol.ReasonValueDiffers || proof.LeavesValueInDoubt(a.receipt) || a.receipt.Reason == protocol.ReasonUnsuitable {
		return ""
	}
	return a.action.Target.Ref
}

// own takes an action that no chooser picked.
func (r *run) own(t *turn, action protocol.Action, why string) *attempt {
	mine := *t
	mine.climb, mine.decision = nil, choice.Act(action)
	mine.decision.By, mine.decision.Why = byErrand, why
	return r.newAttempt(&mine, action, true)
}
