package agent

import (
	"context"
	"slices"

	"errand/agent/internal/ledger"
	"errand/protocol"
)

// mayHoldUnsavedText reports whether a reload could lose what the person typed in their own tab.
func (r *run) mayHoldUnsavedText(page protocol.Observation) bool {
	theirs := func(c protocol.Control) bool {
		return c.Kind == protocol.KindField && c.Value != "" && !r.ledger.Given(c.Value)
	}
	return r.config.Start == "" && (page.Omitted != protocol.Omitted{} || slices.ContainsFunc(page.Controls, theirs))
}

// reload loads the page again, if the judge finds that safe and nothing would be lost, and returns what the server says now, or nil.
func (r *run) reload(ctx context.Context, d *ledger.Decided) (*ledger.View, error) {
	wasTheAction := slices.ContainsFunc(r.ledger.Moves(), func(m *ledger.Move) bool {
		return m.Risky && len(m.Requests) == 0 && m.Receipt.Changes.URL != "" && m.Receipt.Changes.URL == d.Page.URL && m.Before.URL != d.Page.URL
	})
	if wasTheAction || r.mayHoldUnsavedText(d.Page) {
		return nil, nil
	}
	v := r.newDelivery(r.own(d.Offer, protocol.Action{Op: protocol.OpReload}, "The server's own page is better evidence than one changed by script."), 0)
	v.request.SafeOnly, v.step.Summary = true, "Reload, to read the state from the server"
	receipt := v.try(ctx, r.browser)
	unsaved := slices.ContainsFunc(receipt.Changes.Dialogs, func(d protocol.Dialog) bool { return d.Type == "beforeunload" })
	if unsaved || receipt.Outcome != protocol.Confirmed {
		r.ledger.Append(ledger.Sent{Step: v.step, Unlisted: true})
		if unsaved {
			return nil, r.act(ctx, r.own(d.Offer, protocol.Action{Op: protocol.OpDismiss}, "The page would lose something in a reload."))
		}
		return nil, ctx.Err()
	}
	if err := r.recorder.step(v.step, nil); err != nil {
		return nil, err
	}
	// An application that draws itself by script is a while in coming back.
	for waits := 0; r.observer.observe(ctx, new(turn)) == nil; waits++ {
		if now := r.ledger.LastView(); d.View == nil || !now.IsSparse(d.View) || waits == maxDrawingWaits {
			return now, nil
		}
		if err := r.act(ctx, r.own(d.Offer, protocol.Action{Op: protocol.OpWait, Seconds: r.config.waits.Routine}, "The page has drawn little yet.")); err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}
