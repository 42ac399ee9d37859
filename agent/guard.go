package agent

import (
	"cmp"
	"slices"

	"errand/protocol"
)

// guard is what a run's gate remembers.
type guard struct {
	// sent are the irreversible actions, by key.
	sent map[string]*sending
	// opener is the key of the last action outside a dialog, and moves counts the actions that were sent.
	opener string
	moves  int
	// surfaces are the canvases that an approval covers.
	surfaces map[protocol.Ref]bool

	// read are the sites that the run has read, links the addresses that they
	// offered, and typable the sites where the person allowed any text.
	read, links, typable map[string]bool
	// tabs says that the run may have more than one, and passed are the walls that the person was shown.
	tabs   bool
	passed map[string]bool
	// private are values that stay out of the run's steps and record.
	private []string
}

type sending struct {
	// known says that the page received it and no request of its was left open or failed.
	known bool
	move  int
	// requested says that it made a request, from the control ref.
	requested bool
	ref       protocol.Ref
	effect    string
}

func newGuard() guard {
	return guard{
		sent: map[string]*sending{}, surfaces: map[protocol.Ref]bool{},
		read: map[string]bool{}, links: map[string]bool{}, typable: map[string]bool{}, passed: map[string]bool{},
	}
}

// key is the same for the same irreversible action, whatever its ref, and
// whether a button is clicked or set off by Enter. An answer to a dialog is told
// from another by what opened the dialog.
func (g *guard) key(p protocol.Proposal, answers bool) string {
	parts := []any{p.URL, p.Destination, p.Dialog, p.Action.At}
	if s := cmp.Or(p.Trigger, p.Subject); s != nil {
		parts = append(parts, s.Role, s.Name, s.Context, s.Heading, s.Question)
	} else {
		parts = append(parts, p.Action.Op, p.Action.Key)
	}
	if p.Form != nil {
		parts = append(parts, slices.DeleteFunc(slices.Clone(p.Form.Fields), func(f protocol.Field) bool { return f.Type == "hidden" }))
	}
	if answers {
		parts = append(parts, g.opener)
	}
	return digest(parts...)
}

// echoes reports whether an attempt could be an earlier one again, although the
// page has changed around it: the same control, or the same effect while the first is in doubt.
func (g *guard) echoes(a *attempt) bool {
	for _, s := range g.sent {
		if s != nil && (s.requested && s.ref != "" && s.ref == a.action.Target.Ref || !s.known && s.effect == a.verdict.Effect && !a.answers) {
			return true
		}
	}
	return false
}

// learn notes what became of an attempt.
func (g *guard) learn(a *attempt) {
	receipt, op := a.receipt, a.action.Op
	g.tabs = g.tabs || len(receipt.Changes.Tabs) > 0
	if receipt.Outcome == protocol.Refused {
		if a.intent != "" && g.sent[a.intent] == nil {
			g.sent[a.intent] = nil // nothing was sent, and the intent can be settled
		}
		return
	}
	if op == protocol.OpWait || op == protocol.OpScroll || op == protocol.OpHover {
		return
	}
	g.moves++
	if c := receipt.Control; c != nil && !a.answers {
		g.opener = digest(c.Role, c.Name, c.Context)
	}
	if a.intent != "" {
		open := slices.ContainsFunc(receipt.Changes.Requests, func(q protocol.Request) bool { return q.Status == 0 })
		g.sent[a.intent] = &sending{
			known: receipt.Outcome == protocol.Confirmed && !open, move: g.moves,
			requested: len(receipt.Changes.Requests) > 0, ref: a.action.Target.Ref, effect: a.verdict.Effect,
		}
	}
}

// settleIntents closes the intents whose outcome is known. The others stay open, to warn the next run.
func (r *run) settleIntents() {
	for key, s := range r.guard.sent {
		if s == nil || s.known || r.state.Status == protocol.StatusComplete {
			r.log.Settle(key)
		}
	}
}
