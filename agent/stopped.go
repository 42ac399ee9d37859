package agent

import (
	"context"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/protocol"
)

// redoLate deals with a request that was stopped after its action had ended: the person is asked, and after a yes the action is taken again.
func (r *run) redoLate(ctx context.Context) error {
	v := r.latest
	r.recovery.problem = "the page's request came late, and had to be approved"
	if err := r.recorder.step(conclusion(v.step.Of, v.step.Summary, protocol.Refused, "its request came late, and was stopped: "+v.request.Refusal), nil); err != nil {
		return err
	}
	return r.insist(ctx, v)
}

// restore makes ready an action whose request was stopped, and which is now approved. A page that expected the request to succeed may
// have hidden the control, or changed it. It is then loaded again, and the harmless steps that led to the control are taken again.
func (r *run) restore(ctx context.Context, v *delivery) error {
	was := v.step.Of.Control(v.step.Action.Target.Ref)
	now, err := r.findAgain(ctx, was)
	sameState := slices.Equal(lasting(now.States), lasting(was.States)) && (now.Value == was.Value || v.step.Op == protocol.OpFill)
	if err != nil || was.Ref == "" && v.step.Op != protocol.OpAccept {
		return err
	}
	if now.Ref == "" || !sameState {
		if now, err = r.retrace(ctx, v, was); err != nil {
			return err
		}
	}
	if now.Ref != "" {
		v.step.Action.Target.Ref = now.Ref
		v.request.Aim(now.Ref)
	}
	return nil
}

// lasting leaves out the states that come and go as a control is used.
func lasting(states []protocol.State) []protocol.State {
	return seq.Filter(states, func(s protocol.State) bool { return s != protocol.StateFocused && s != protocol.StateOffscreen })
}

// findAgain reads the page, and returns the control that is what another was, or the zero Control.
func (r *run) findAgain(ctx context.Context, was protocol.Control) (protocol.Control, error) {
	t := new(turn)
	if err := r.observer.observe(ctx, t, was.Name+" "+was.Context); err != nil {
		return protocol.Control{}, ctx.Err()
	}
	if c := t.Control(was.Ref); c.Ref != "" {
		return c, nil
	}
	return t.Control(currentRef(was, t.Page.Controls)), nil
}

// retrace loads the page again, and takes again the moves since the last one that changed anything on a server. It returns the control as it is then.
func (r *run) retrace(ctx context.Context, v *delivery, was protocol.Control) (protocol.Control, error) {
	moves := seq.Filter(r.ledger.Moves(), func(m *ledger.Move) bool { return m.Of != v.step.Of || m.Action.Op != v.step.Op })
	if last, found := seq.Last(moves, func(m *ledger.Move) bool {
		return m.Risky || m.Navigates() || m.Receipt.Changes.URL != "" || m.Altered
	}); found {
		moves = moves[slices.Index(moves, last)+1:]
	}
	// A menu closes whatever comes of its item, and a reload might cost what is not yet saved.
	if last := len(moves) - 1; strings.HasPrefix(was.Role, "menuitem") && last >= 0 && moves[last].Action.Op == protocol.OpClick && opensMenu(moves[last]) {
		if c, err := r.takeAgain(ctx, moves[last:], was); err != nil || c.Ref != "" && slices.Equal(lasting(c.States), lasting(was.States)) {
			return c, err
		}
	}
	if reloaded, err := r.reload(ctx, v.step.Of); reloaded == nil {
		return protocol.Control{}, err
	}
	return r.takeAgain(ctx, moves, was)
}

// opensMenu reports whether a click declares that it only brings up a menu, so that it can be repeated on the same page.
func opensMenu(m *ledger.Move) bool {
	c := m.Of.Control(m.Action.Target.Ref)
	return m.Action.Button == "right" || c.Is(protocol.StateCollapsed) || c.Role == "menuitem"
}

// takeAgain repeats harmless moves, and returns the control as it is after them.
func (r *run) takeAgain(ctx context.Context, moves []*ledger.Move, was protocol.Control) (protocol.Control, error) {
	for _, m := range moves {
		again := m.Action
		if again.Target.Ref != "" {
			c, err := r.findAgain(ctx, m.Of.Control(again.Target.Ref))
			if c.Ref == "" {
				return c, err
			}
			again.Target.Ref = c.Ref
		}
		offer := ledger.Offer{Page: r.ledger.LastView().Page, View: r.ledger.LastView()}
		step := r.newDelivery(r.own(offer, again, "It leads back to the step that you approved."), 0)
		step.request.SafeOnly = true
		if err := r.send(ctx, step); err != nil || step.step.Outcome != protocol.Confirmed {
			return protocol.Control{}, err
		}
	}
	return r.findAgain(ctx, was)
}

// firstStopped returns the first request of the run that was stopped, or nil.
func (r *run) firstStopped() *protocol.Request {
	if sent, found := seq.First(ledger.All[ledger.Sent](r.ledger), func(s ledger.Sent) bool { return len(s.Receipt.Changes.Stopped) > 0 }); found {
		return &sent.Receipt.Changes.Stopped[0]
	}
	return nil
}

// asReadOnly says so if a run that may only look came to nothing after a request of its was stopped.
func (r *run) asReadOnly(e *ending) *ending {
	stopped := r.firstStopped()
	if !r.config.ReadOnly || stopped == nil || e.status != protocol.StatusUnverified && e.status != protocol.StatusStuck {
		return e
	}
	return &ending{protocol.StatusBlocked, "the run may only look, so " + stopped.Method + " " + stopped.URL + " was stopped, and then: " + e.reason}
}
