package permit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/gate"
	"errand/internal/seq"
	"errand/protocol"
)

// inputs returns the actions that the page got and that may have changed it, oldest first.
func (p *Policy) inputs() []ledger.Sent {
	return seq.Filter(ledger.All[ledger.Sent](p.Ledger), func(s ledger.Sent) bool { return s.Outcome != protocol.Refused && !ledger.Passive(s.Op) })
}

// intents returns the last input that was sent under each intent's key.
func (p *Policy) intents() map[string]ledger.Sent {
	all := map[string]ledger.Sent{}
	for _, s := range p.inputs() {
		if s.Judged.Intent != "" {
			all[s.Judged.Intent] = s
		}
	}
	return all
}

// inDoubt reports whether an input was not confirmed, or a request of its failed or was still open.
func inDoubt(s ledger.Sent) bool {
	unanswered := slices.ContainsFunc(s.Receipt.Changes.Requests, func(q protocol.Request) bool { return q.Status == 0 })
	return s.Outcome != protocol.Confirmed || unanswered
}

// key is the same for the same irreversible action, whatever its ref, and
// whether a button is clicked or set off by Enter. An answer to a dialog is told
// from another by what opened the dialog.
func (p *Policy) key(proposal protocol.Proposal) string {
	parts := []any{proposal.URL, proposal.Destination, proposal.Dialog, proposal.Action.At}
	if s := cmp.Or(proposal.Trigger, proposal.Subject); s != nil {
		parts = append(parts, s.Role, s.Name, s.Context, s.Heading, s.Question)
		if s.MenuOf != "" { // keys that earlier releases stored have no such part
			parts = append(parts, s.MenuOf)
		}
	} else {
		parts = append(parts, proposal.Action.Op, proposal.Action.Key)
	}
	if form := proposal.Form; form != nil {
		parts = append(parts, seq.Filter(form.Fields, func(f protocol.Field) bool { return f.Type != "hidden" }))
	}
	if answersDialog(proposal) {
		parts = append(parts, p.opener())
	}
	return ledger.Digest(parts...)
}

// effectKey is the same for the same effect, however its page was reached. It is wider than key, so it only ever leads to a question.
// A payment is known by its site and its sums, and anything else by its page's path and its control.
func (p *Policy) effectKey(d *gate.Decision) string {
	proposal, site := d.Proposal, p.SiteOf(d.Proposal.URL)
	if s := cmp.Or(proposal.Trigger, proposal.Subject); d.Verdict.Effect == "pay" && s != nil && len(s.Amounts) > 0 {
		return ledger.Digest(site, d.Verdict.Effect, slices.Sorted(slices.Values(s.Amounts)))
	}
	proposal.URL, proposal.Destination = strings.TrimSuffix(bare(proposal.URL), "/"), bare(proposal.Destination)
	return ledger.Digest(site, d.Verdict.Effect, p.key(proposal))
}

// bare returns an address without its query and fragment.
func bare(address string) string {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		return address[:i]
	}
	return address
}

// unsettled returns a run that may have had the same effect, and did not learn the outcome.
// Older versions of errand left only the key, which holds the whole address.
func (p *Policy) unsettled(d *gate.Decision) (run string, open bool) {
	plain := d.Proposal
	plain.URL = bare(plain.URL)
	for _, key := range []string{p.key(d.Proposal), p.effectKey(d), p.key(plain)} {
		if run, open = p.Journal.Unsettled(key); open {
			return run, true
		}
	}
	return "", false
}

// opener identifies the last control that was used outside a dialog.
func (p *Policy) opener() string {
	for _, s := range slices.Backward(p.inputs()) {
		if c := s.Receipt.Control; c != nil && !s.Judged.Answers {
			return ledger.Digest(c.Role, c.Name, c.Context)
		}
	}
	return ""
}

// isRepeat reports whether the same action was the last one sent, or was sent with no known outcome.
func (p *Policy) isRepeat(proposal protocol.Proposal) bool {
	key, inputs := p.key(proposal), p.inputs()
	before, sent := p.intents()[key]
	return sent && (inDoubt(before) || inputs[len(inputs)-1].Judged.Intent == key)
}

// mayRepeat reports whether the action could be an earlier one again, although the page has changed around it.
func (r *Request) mayRepeat(d *gate.Decision) bool {
	for _, before := range r.policy.intents() {
		requested := len(before.Receipt.Changes.Requests) > 0
		sameControl := r.action.Target.Ref != "" && r.action.Target.Ref == before.Action.Target.Ref
		sameEffect := before.Judged.Verdict.Effect == d.Verdict.Effect && !answersDialog(d.Proposal)
		if sameControl && requested || sameEffect && inDoubt(before) {
			return true
		}
	}
	return false
}

// recordIntent writes to disk that the action is about to be sent, so that no later run repeats it unasked.
// Of the points on an approved canvas, only the first is recorded.
func (r *Request) recordIntent(_ context.Context, d *gate.Decision) {
	p := r.policy
	if r.onApprovedCanvas(d) {
		return
	}
	key := p.key(d.Proposal)
	if r.Err = p.Journal.Intend(key, p.effectKey(d), r.summary+" on "+p.SiteOf(d.Proposal.URL)); r.Err != nil {
		d.Refuse("its intent could not be recorded")
		return
	}
	r.intentKey, r.approved = key, false
}

// AllowedRisk reports whether any risky action was let through.
func (p *Policy) AllowedRisk() bool {
	return slices.ContainsFunc(ledger.All[ledger.Judged](p.Ledger), func(j ledger.Judged) bool { return j.Intent != "" })
}

// SettleIntents closes the intents whose outcome is known, which in a complete
// run is all of them. The others stay open, to warn the next run.
func (p *Policy) SettleIntents(complete bool) {
	intents := p.intents()
	for _, j := range ledger.All[ledger.Judged](p.Ledger) {
		if last, sent := intents[j.Intent]; j.Intent != "" && (complete || !sent || !inDoubt(last)) {
			p.Journal.Settle(j.Intent)
		}
	}
}
