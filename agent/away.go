package agent

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/agent/internal/ledger"
	"errand/internal/money"
	"errand/internal/seq"
	"errand/protocol"
)

const (
	// stillThere is how long a run keeps its tabs for a person who has just answered it.
	stillThere = 2 * time.Minute
	// returnWithin is how long a yes holds while the run finds its way back, perhaps through a sign-in.
	returnWithin = 15 * time.Minute
)

// An absence is what a run knows of a question that it waited for without its tabs.
type absence struct {
	// yes is the card that the person approved, until the run has come to its next question.
	yes     card
	expires time.Time
	// returned is how many steps the run had when it last came back.
	returned int
}

// A card is all that a question rests on and that is the same when its page is loaded again. A form's
// hidden fields are no part of it, since most forms hold a token that is new each time.
type card string

func cardOf(v *delivery) card {
	p, proposal := v.request.Pause, v.request.Proposal
	page, _, _ := strings.Cut(proposal.URL, "?")
	parts := []any{p.Need, p.Site, p.Question, page, proposal.Destination, slices.Compact(slices.Sorted(slices.Values(p.Details)))}
	if c := p.Control; c != nil {
		parts = append(parts, c.Role, c.Name, c.Context)
	}
	if s := proposal.Subject; s != nil {
		parts = append(parts, s.Amounts, s.Shown, s.Ticked) // the details cut them short
	}
	if form := proposal.Form; form != nil {
		parts = append(parts, seq.Filter(form.Fields, func(f protocol.Field) bool { return f.Type != "hidden" }))
	}
	if view := v.step.Of.View; view != nil {
		parts = append(parts, seq.Map(money.Likely(view.Text), func(s money.Sum) string { return s.Text }))
	}
	return card(ledger.Digest(parts...))
}

// approveOrLeave puts the gate's question to the person. A run that nobody watches gives up its tabs meanwhile.
// After a yes it has then left the action behind, and takes again the harmless steps that lead to it.
func (r *run) approveOrLeave(ctx context.Context, v *delivery) (left bool, _ error) {
	if r.config.host.Vacate == nil || v.request.Pause.Need != protocol.NeedApproval {
		return false, r.approve(ctx, v)
	}
	asked := cardOf(v)
	if yes := r.absence.yes; yes != "" {
		if r.absence.yes = ""; yes == asked && time.Now().Round(0).Before(r.absence.expires) {
			v.request.Approve(r.absence.expires)
			return false, nil
		}
		v.request.Pause.Question += " The page is not as it was when you approved, so that no longer holds."
	}
	again, address := r.wayBack(v)
	if address == "" {
		return false, r.approve(ctx, v)
	}

	vacate := sync.OnceFunc(func() { r.config.host.Vacate(ctx) })
	leaving := time.AfterFunc(stillThere, vacate)
	defer leaving.Stop()
	pause := r.question(ctx, v)
	if len(ledger.All[ledger.Answered](r.ledger)) == 0 {
		leaving.Stop()
		vacate()
		pause.Tab = 0
	}
	if _, err := r.pause(ctx, ledger.Asked{Pause: pause}); err != nil {
		return false, err
	}
	expires := time.Now().Add(returnWithin)
	if leaving.Stop() {
		v.request.Approve(expires)
		return false, nil
	}
	vacate() // waits until the tabs are gone
	r.absence = absence{yes: asked, expires: expires, returned: len(r.ledger.Steps())}
	return true, r.comeBack(ctx, again, address)
}

// wayBack returns the first step to take again in a new tab, and the address to take it on. That is the start page,
// or else the earliest page since the run last changed something on a server. There is none if the way leads through what cannot be undone.
func (r *run) wayBack(v *delivery) (again int, address string) {
	steps := r.ledger.Steps()
	for i, s := range slices.Backward(steps[:max(len(steps)-1, 0)]) {
		m := s.Move
		if m == nil || m.Undone || s.Of == v.step.Of && s.Op == v.step.Op {
			continue
		}
		final, next := m.Intent != "", steps[i+1].URL
		if loads(m, next) && (final || m.Receipt.Changes.URL != "") {
			again, address = i+1, next
		}
		if final || m.Altered && address != "" {
			return again, address
		}
	}
	if r.ledger.MayAct(r.recorder.run.Start) {
		return again, address
	}
	return 0, r.recorder.run.Start
}

// loads reports whether opening an address gives the page that a move led to, and does nothing else.
// That is not so for the answer to a posted form, or for an address that was itself the action.
func loads(m *ledger.Move, address string) bool {
	posted := slices.ContainsFunc(m.Requests, func(q protocol.Request) bool { return q.URL == address })
	wasTheAction := m.Risky && len(m.Requests) == 0
	return strings.HasPrefix(address, "http") && !posted && !wasTheAction
}

// comeBack opens an address in a new tab, and has the chooser take the steps again from one on.
func (r *run) comeBack(ctx context.Context, again int, address string) error {
	r.ledger.Append(ledger.Interrupted{Step: len(r.ledger.Steps()) - 1, Again: again, Away: true})
	r.latest, r.config.Start = nil, address // a sign-in on the way now leads back here
	return r.act(ctx, r.own(ledger.Offer{}, protocol.Action{Op: protocol.OpOpen, URL: address}, "The tab was closed while the run waited for you."))
}
