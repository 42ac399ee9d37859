package door

import (
	"context"
	"fmt"
	"slices"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/wire"
	"errand/internal/mask"
	"errand/internal/seq"
	"errand/protocol"
)

const (
	// How long after a single action, and after one of a run, a write still counts as its doing.
	briefLate, patientLate = 3 * time.Second, 30 * time.Second
	// workerCalm gives a worker the time to act on a message, of which the page shows nothing.
	workerCalm = 100 * time.Millisecond
	// shortestEchoed is the shortest password that is looked for in other text. The page's script has the same.
	shortestEchoed = 6
)

// wireOf returns what holds a tab's requests.
func (d *Door) wireOf(t *tab.Tab) *wire.Wire {
	if d.wires[t.ID] == nil {
		d.wires[t.ID] = new(wire.Wire)
	}
	t.Hold(d.wires[t.ID].Lets)
	return d.wires[t.ID]
}

// hold has the requests that follow the action wait for its gate. After an action that is not judged, those of the one before it stay with that one's.
func (a *attempt) hold(ctx context.Context) error {
	if a.tab == nil {
		return nil
	}
	if a.wire = a.door.wireOf(a.tab); a.action.Op == protocol.OpScroll {
		a.undo = append(a.undo, a.wire.Scrolling())
	}
	if a.op.unjudged {
		return nil
	}
	m := a.masker()
	held := wire.Action{Proposal: mask.All(m, a.proposal), Masker: m, Gate: a.gate, LateFor: briefLate}
	if a.typesConcealed() && len(a.action.Text) >= shortestEchoed {
		m.Add(a.action.Text) // the page may send it as it is typed
	}
	if a.showing != nil {
		held.Stopped = &a.showing.stopped
	}
	if a.door.options.Patient {
		held.LateFor = patientLate
	}
	if a.op.input != "" || a.action.Op == protocol.OpAccept {
		held.Page = a.tab.State().Main.Loader
	}
	a.wire.Begin(ctx, held)
	return nil
}

// expectsVerdicts reports whether it is worth waiting for a request that comes a moment later: one could still be stopped, or a run needs it as evidence.
func (a *attempt) expectsVerdicts() bool {
	v := a.receipt.Verdict
	return a.op.input != "" && (a.door.options.Patient || v != nil && v.Risk == protocol.Safe)
}

// reportStopped tells of the requests that were stopped, and returns the refusal that one of the action's own amounts to.
// One that is safe, and was stopped only because nothing may change, does not keep the action from counting.
func (a *attempt) reportStopped() error {
	if a.wire == nil {
		return nil
	}
	a.wire.Settle()
	stopped := a.wire.Stopped()
	for _, s := range seq.Filter(stopped, func(s wire.Stop) bool { return !s.Own }) {
		a.receipt.Changes.Stopped = append(a.receipt.Changes.Stopped, protocol.Request{Method: s.Method, URL: s.URL, Error: s.Verdict.Reason})
		forgetPending(&a.receipt, protocol.Request{Method: s.Method, URL: s.URL})
		if s.Late {
			a.inspect("%s %s came late after an earlier action, and was stopped: the server never got it", s.Method, s.URL)
		}
	}
	first, found := seq.First(stopped, func(s wire.Stop) bool { return !s.Late && !s.Own && s.Verdict.Risk != protocol.Safe })
	if !found {
		return nil
	}
	got := "the server got nothing"
	if n := len(a.receipt.Changes.Requests); n > 0 {
		got = fmt.Sprintf("the server got only %s", counted(n, "harmless request", "harmless requests"))
	}
	a.receipt.Verdict, a.receipt.Confirmed = &first.Verdict, nil
	a.inspect("the page may show what it expected to happen: reload it to see what the server holds")
	return protocol.ReasonNotJudgedSafe.Errorf("%s. The page got the input, but its request was stopped, and %s", first.Verdict.Reason, got)
}

// forgetPending takes a stopped request out of those that await an answer, where it stands if Chrome has not yet told of its failure.
func forgetPending(r *protocol.Receipt, stopped protocol.Request) {
	if at := slices.Index(r.Changes.Requests, stopped); at >= 0 {
		r.Changes.Requests = slices.Delete(r.Changes.Requests, at, at+1)
		if note := slices.Index(r.Inspect, unanswered(stopped)); note >= 0 {
			r.Inspect = slices.Delete(r.Inspect, note, note+1)
		}
	}
}

// checkPostInNewTab makes up for a form that posts to an address in a new tab, where its
// request is neither held nor fenced: the gate hears so, and the site is checked before the press.
func (a *attempt) checkPostInNewTab(address string) error {
	if address == "" {
		return nil
	}
	p := &a.proposal
	if p.Held != "" {
		p.Held = protocol.HeldSome
	}
	if submits := a.key.Name == "Enter" || p.Subject.Submits && (a.key.Name == "" || a.key.Name == " "); !submits {
		return nil
	}
	err := a.door.scope.Visit(address)
	if err != nil {
		a.receipt.Changes.Blocked = address
	}
	return err
}
