package agent

import (
	"cmp"
	"context"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/permit"
	"errand/agent/internal/replay"
	"errand/protocol"
)

// A delivery is one action of a decision on its way to the page. It may take several tries, with the person asked in between.
type delivery struct {
	// step is the latest try, with its receipt.
	step ledger.Step
	// request holds what the gate made of that try.
	request permit.Request
}

func (r *run) newDelivery(d *ledger.Decided, index int) *delivery {
	action := d.Actions[index]
	summary := summarize(d, action, r.ledger.Mask)
	request := r.policy.Request(action, summary)
	request.Replayed, request.SafeOnly = d.By == replay.By, d == r.detour.back
	request.Others, request.Commits = sameOnOthers(d, action), d.Commits
	return &delivery{
		step:    ledger.Step{Step: protocol.Step{Op: action.Op, Summary: summary}, Of: d, Action: action, Completes: index == len(d.Actions)-1},
		request: request,
	}
}

// try takes the action through the gate and the door once.
func (v *delivery) try(ctx context.Context, browser Browser) protocol.Receipt {
	receipt := v.request.Try(ctx, browser.Act)
	receipt.Op = v.step.Op
	v.step.Receipt, v.step.Outcome, v.step.Allowed = &receipt, receipt.Outcome, v.request.By
	v.step.Altered = v.request.Altered
	v.step.Reason = cmp.Or(v.request.Refusal, receipt.Detail, string(receipt.Reason))
	return receipt
}

// act sends a decision's actions in order, until one of them is not confirmed or brings up another page.
func (r *run) act(ctx context.Context, d *ledger.Decided) error {
	for i := range d.Actions {
		v := r.newDelivery(d, i)
		if err := r.deliver(ctx, v); err != nil || v.step.Outcome != protocol.Confirmed {
			return err
		}
		if c := v.step.Receipt.Changes; c.URL != "" || c.Blocked != "" || len(c.Tabs)+len(c.Dialogs) > 0 {
			break
		}
	}
	return nil
}

// deliver sends an action, puts it to the person if the gate asks, and deals with what came of it.
func (r *run) deliver(ctx context.Context, v *delivery) error {
	if err := r.send(ctx, v); err != nil {
		return err
	}
	switch receipt := v.step.Receipt; {
	case v.request.Pause != nil:
		// The chooser may first look for a better step, for as long as recovery lasts.
		avoidable := v.request.Avoidable() && v.step.Of.By != ledger.ByErrand
		if avoidable && r.recovery.failed(v.request.Refusal, v.step.Action.Target.Ref) == nil {
			r.recovery.doubted = v
			return nil
		}
		return r.insist(ctx, v)
	case r.config.ReadOnly && v.request.Risky:
		return end(protocol.StatusBlocked, "%s", v.request.Refusal)
	case fatal(receipt.Reason):
		return failure(*receipt)
	case receipt.Changes.Blocked != "":
		return r.followBlocked(ctx, v.step)
	}
	return r.recovery.learn(v.step, v.request.Refusal)
}

// insist asks the person about an action that the gate stopped, and after a yes delivers it again.
func (r *run) insist(ctx context.Context, v *delivery) error {
	if left, err := r.approveOrLeave(ctx, v); left || err != nil {
		return err
	}
	if v.request.Proposal.Write != nil {
		if err := r.restore(ctx, v); err != nil {
			return err
		}
	}
	return r.deliver(ctx, v)
}

// send makes one try a step of the run, with all that must be taken from the page before it changes.
func (r *run) send(ctx context.Context, v *delivery) error {
	d, action := v.step.Of, v.step.Action
	if err := r.afford(ctx, nil); err != nil {
		return err
	}
	r.recorder.doing(v.step.Summary)
	picture := r.camera.illustrate(ctx, d, action)
	v.step.Locators = r.memory.locate(ctx, d, action.Target.Ref, action.To.Ref)
	if readable := d.View != nil && d.Page.Dialog == nil; readable && !ledger.Passive(action.Op) {
		if err := r.observer.refresh(ctx); err != nil {
			return err
		}
	}
	if v.try(ctx, r.browser); v.step.Receipt.Verdict != nil && v.request.Allowed {
		r.latest = v
	}
	return cmp.Or(v.request.Err, r.recorder.step(v.step, picture))
}

func fatal(reason protocol.Reason) bool {
	return slices.Contains([]protocol.Reason{protocol.ReasonCancelled, protocol.ReasonUnavailable, protocol.ReasonCrashed}, reason)
}
