package permit

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"errand/internal/gate"
	"errand/protocol"
)

// An intent is a risky action that was let through, and what became of it.
type intent struct {
	// sent is false if the door refused it after all.
	sent bool
	// inDoubt says that it was not confirmed, or that a request of its failed or is still open.
	inDoubt bool
	// input is its place in the count of inputs.
	input int
	// requester is its control, if it made a request.
	requester protocol.Ref
	effect    string
}

// key is the same for the same irreversible action, whatever its ref, and
// whether a button is clicked or set off by Enter. An answer to a dialog is told
// from another by what opened the dialog.
func (p *Policy) key(proposal protocol.Proposal) string {
	parts := []any{proposal.URL, proposal.Destination, proposal.Dialog, proposal.Action.At}
	if s := cmp.Or(proposal.Trigger, proposal.Subject); s != nil {
		parts = append(parts, s.Role, s.Name, s.Context, s.Heading, s.Question)
	} else {
		parts = append(parts, proposal.Action.Op, proposal.Action.Key)
	}
	if form := proposal.Form; form != nil {
		parts = append(parts, slices.DeleteFunc(slices.Clone(form.Fields), func(f protocol.Field) bool { return f.Type == "hidden" }))
	}
	if answersDialog(proposal) {
		parts = append(parts, p.opener)
	}
	return hash(parts...)
}

// hash must stay as it is: keys name the intents that earlier runs left open on disk.
func hash(parts ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(parts) // plain data, into a hash
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

// isRepeat reports whether the same action was the last one sent, or was sent with no known outcome.
func (p *Policy) isRepeat(proposal protocol.Proposal) bool {
	before := p.intents[p.key(proposal)]
	return before.sent && (before.inDoubt || before.input == p.inputs)
}

// mayRepeat reports whether the action could be an earlier one again, although the page has changed around it.
func (r *Request) mayRepeat(d *gate.Decision) bool {
	for _, before := range r.policy.intents {
		sameControl := before.requester != "" && before.requester == r.action.Target.Ref
		sameEffect := before.effect == d.Verdict.Effect && !answersDialog(d.Proposal)
		if sameControl || sameEffect && before.inDoubt {
			return true
		}
	}
	return false
}

// recordIntent writes to disk that the action is about to be sent, so that no later run repeats it unasked.
// Of the points on an approved canvas, only the first is recorded.
func (r *Request) recordIntent(_ context.Context, d *gate.Decision) {
	p := r.policy
	if r.onCanvas(d) && p.approvedCanvases[r.action.Target.Ref] {
		return
	}
	key := p.key(d.Proposal)
	if r.Err = p.run.Journal.Intend(key, r.summary+" on "+p.run.SiteOf(d.Proposal.URL)); r.Err != nil {
		d.Refuse("its intent could not be recorded")
		return
	}
	if r.onCanvas(d) {
		p.approvedCanvases[r.action.Target.Ref] = true
	}
	r.intentKey, r.approval = key, nil
}

// noteOutcome remembers what became of a try.
func (r *Request) noteOutcome(receipt protocol.Receipt) {
	p := r.policy
	if receipt.Outcome == protocol.Refused {
		if key := r.intentKey; key != "" && !p.intents[key].sent {
			p.intents[key] = intent{}
		}
		return
	}
	if op := r.action.Op; op == protocol.OpWait || op == protocol.OpScroll || op == protocol.OpHover {
		return
	}
	p.inputs++
	if c := receipt.Control; c != nil && !r.AnswersDialog() {
		p.opener = hash(c.Role, c.Name, c.Context)
	}
	if r.intentKey == "" {
		return
	}
	requests := receipt.Changes.Requests
	unanswered := slices.ContainsFunc(requests, func(q protocol.Request) bool { return q.Status == 0 })
	sent := intent{sent: true, inDoubt: receipt.Outcome != protocol.Confirmed || unanswered, input: p.inputs, effect: r.Verdict.Effect}
	if len(requests) > 0 {
		sent.requester = r.action.Target.Ref
	}
	p.intents[r.intentKey] = sent
}

// Inputs counts the actions so far that may have changed the page.
func (p *Policy) Inputs() int { return p.inputs }

// AllowedRisk reports whether any risky action was let through.
func (p *Policy) AllowedRisk() bool { return len(p.intents) > 0 }

// SettleIntents closes the intents whose outcome is known, which in a complete
// run is all of them. The others stay open, to warn the next run.
func (p *Policy) SettleIntents(complete bool) {
	for key, intent := range p.intents {
		if complete || !intent.inDoubt {
			p.run.Journal.Settle(key)
		}
	}
}
