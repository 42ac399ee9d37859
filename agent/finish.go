package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/proof"
	"errand/internal/gate"
	"errand/protocol"
)

const (
	// maxDoubts is how many of a model's claims are turned down before the run ends unverified.
	maxDoubts = 3
	// A server gets serverWaits times serverWait seconds to answer a change.
	serverWaits = 12
	serverWait  = 5
)

// finish weighs a chooser's claim that the task is done. The run ends complete
// only on evidence; a claim that may yet come true goes to recovery.
func (r *run) finish(ctx context.Context, t *turn) error {
	if r.ledger.Pending() && r.waits() < serverWaits {
		return r.carry(ctx, r.own(t, protocol.Action{Op: protocol.OpWait, Seconds: serverWait}, "The server has not answered yet."))
	}
	d := t.decision
	picture := r.illustrate(ctx, t, protocol.Action{})
	data, doubt := r.collected(t)
	var finding proof.Finding
	if doubt == nil {
		finding, doubt = r.ledger.Verify(proof.Claim{Answer: d.Text, Quotes: d.Quotes, Backed: r.sheet != nil})
	}
	if doubt == nil && r.rereadable(t, finding) {
		var err error
		if doubt, err = r.reread(ctx, t, finding); err != nil {
			return err
		}
	}

	step := protocol.Step{Op: protocol.OpDone, Summary: "Check the evidence", Outcome: protocol.Confirmed}
	if doubt != nil {
		step.Outcome, step.Reason = protocol.Unconfirmed, doubt.Reason
	}
	if err := r.record(t, choice.Past{Step: step}, picture); err != nil {
		return err
	}
	if doubt != nil {
		r.recovery.doubts++
		if d.Final || doubt.Settled || r.recovery.doubts >= maxDoubts {
			r.state.Answer = d.Text
			return end(protocol.StatusUnverified, "%s", doubt.Reason)
		}
		r.recovery.problem = "the task is not shown to be done: " + doubt.Reason
		return nil
	}

	var said []string
	for _, q := range finding.Quotes {
		said, r.state.Evidence = append(said, strings.ReplaceAll(q.Text, "\t", " | ")), append(r.state.Evidence, q.Evidence())
	}
	r.state.Evidence = append(r.state.Evidence, data...)
	r.state.Answer = cmp.Or(d.Text, strings.Join(said, "\n"), string(r.state.Data))
	for _, past := range r.history {
		if past.Receipt != nil {
			r.state.Answer += saved(past.Receipt.Changes.Downloads)
		}
	}
	r.state.Proof.Committed = finding.Changed
	r.memory.finished(t, finding)
	return end(protocol.StatusComplete, "")
}

func saved(downloads []protocol.Download) (lines string) {
	for _, d := range downloads {
		if d.Path != "" && d.Error == "" {
			lines += "\nSaved to " + d.Path
		}
	}
	return lines
}

// waits counts the steps since the last that was not a wait.
func (r *run) waits() (n int) {
	for _, past := range slices.Backward(r.history) {
		if past.Op != protocol.OpWait {
			break
		}
		n++
	}
	return n
}

// collected puts the data for the run's schema in its state, and returns the evidence for it.
func (r *run) collected(t *turn) ([]protocol.Evidence, *proof.Doubt) {
	if r.sheet == nil {
		return nil, nil
	}
	data, evidence, err := r.sheet.Result()
	if err != nil {
		return nil, &proof.Doubt{Reason: err.Error()}
	}
	paneOpen := slices.ContainsFunc(t.Page.Controls, func(c protocol.Control) bool {
		return c.Kind == protocol.KindPane && !slices.ContainsFunc(r.history, func(p choice.Past) bool {
			return p.Action.Target.Ref == c.Ref && p.Receipt != nil && p.Receipt.Scrolled != nil && p.Receipt.Scrolled.AtEnd
		})
	})
	r.state.Data, r.state.Coverage = data, r.sheet.Coverage(paneOpen && !t.View.Scrolled)
	if unread, c := r.unread(t), r.state.Coverage; unread != "" && c != nil && (c.Total == 0 || c.Items < c.Total) {
		c.Complete, c.Note = false, unread
		// A chooser that has seen how long the list is may know that the task wants only some of it.
		if r.readings.whole != nil && (!t.View.Scrolled || !r.readings.reminded) {
			r.readings.reminded = t.View.Scrolled
			return nil, &proof.Doubt{Reason: unread + "; read all of the page, and collect from each part"}
		}
	}
	return evidence, nil
}

// rereadable reports whether a reload is harmless. In the person's own tab it
// is not while a field holds text, which may be theirs and unsaved.
func (r *run) rereadable(t *turn, f proof.Finding) bool {
	theirs := r.config.Start == "" && (t.Page.Omitted != protocol.Omitted{} || slices.ContainsFunc(t.Page.Controls, func(c protocol.Control) bool {
		return c.Kind == protocol.KindField && c.Value != "" && !r.given(c.Value)
	}))
	return !theirs && r.ledger.Rereadable(f)
}

// reread loads the page again, if the judge finds that safe, and weighs what the server says now.
func (r *run) reread(ctx context.Context, t *turn, f proof.Finding) (*proof.Doubt, error) {
	a := r.own(t, protocol.Action{Op: protocol.OpReload}, "The server's own page is better evidence than one changed by script.")
	onlySafe := gate.Gate{Policy: gate.Policy{Judge: r.policy.Judge}}
	receipt := r.browser.Act(ctx, a.action, onlySafe.Decide)
	if slices.ContainsFunc(receipt.Changes.Dialogs, func(d protocol.Dialog) bool { return d.Type == "beforeunload" }) {
		// The page has something unsaved, so it stays as it is.
		return nil, r.carry(ctx, r.own(t, protocol.Action{Op: protocol.OpDismiss}, "The page would lose something in a reload."))
	}
	if receipt.Outcome != protocol.Confirmed {
		return nil, ctx.Err()
	}
	step := protocol.Step{Op: protocol.OpReload, Summary: "Reload, to read the state from the server", Outcome: receipt.Outcome, Receipt: &receipt}
	if err := r.record(a.turn, choice.Past{Step: step, Action: a.action}, nil); err != nil {
		return nil, err
	}
	reading, err := r.browser.Read(ctx, 0)
	if err != nil {
		return nil, ctx.Err() // the evidence stands as it was, and is not marked as reloaded
	}
	survived, doubt := r.ledger.Reread(f, reading)
	r.state.Proof.Reloaded = survived
	return doubt, nil
}
