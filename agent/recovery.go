package agent

import (
	"cmp"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/protocol"
)

// A run is stuck after this many failed steps in a row, or in all.
const (
	maxInARow   = 4
	maxFailures = 12
)

// recovery keeps a chooser from making the same mistake again.
type recovery struct {
	// problem is what the next turn is told.
	problem string
	// withheld are the failed choices. They are offered again once a step has changed the page.
	withheld []protocol.Ref
	// doubted is the action that was last held back as uncertain.
	doubted *delivery

	inARow, failures int
	// expected is the last decision, if its action gave no sign of an effect. The page must then look different.
	expected *ledger.Decided
}

// brief tells a turn what went wrong, and takes the failed choices off its offer.
func (c *recovery) brief(t *turn) {
	if d := c.expected; d != nil && d.Fingerprint == t.Fingerprint {
		c.problem = cmp.Or(c.problem, "it changed nothing on the page")
		if a := d.Actions[0]; a.Op == protocol.OpClick && a.At == nil {
			c.withheld = append(c.withheld, currentRef(d.Control(a.Target.Ref), t.Page.Controls))
		}
	} else if d != nil {
		c.pageChanged()
	}
	t.Problem, t.Doubted = c.problem, c.doubted != nil
	c.problem, c.expected = "", nil
	held := func(control protocol.Control) bool { return slices.Contains(c.withheld, control.Ref) }
	t.Withheld, t.Page.Controls = seq.Filter(t.Page.Controls, held), slices.DeleteFunc(slices.Clone(t.Page.Controls), held)
}

// currentRef returns the ref that a control has now, which is a new one if its click only loaded the same page again.
func currentRef(old protocol.Control, controls []protocol.Control) protocol.Ref {
	same := seq.Filter(controls, func(c protocol.Control) bool {
		return c.Role == old.Role && c.Name == old.Name && c.Context == old.Context && c.Href == old.Href
	})
	if len(same) == 1 {
		return same[0].Ref
	}
	return old.Ref
}

// learn notes what came of an action, which the gate may have refused. It returns the ending of a run whose recovery is spent.
func (c *recovery) learn(s ledger.Step, refusal string) error {
	switch {
	case s.Op == protocol.OpWait:
		c.withheld = nil
	case s.Outcome == protocol.Refused:
		return c.failed(cmp.Or(refusal, s.Receipt.Detail), blamed(s))
	case s.Outcome == protocol.Unconfirmed:
		return c.failed("it is not confirmed: "+s.Receipt.Detail, blamed(s))
	case showsEffect(*s.Receipt) || s.Of.Canvas != "":
		c.pageChanged()
	case s.Completes:
		c.expected = s.Of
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

// blamed returns the control to withhold after a failure, unless the fault was in the value or the place.
func blamed(s ledger.Step) protocol.Ref {
	reason := s.Receipt.Reason
	wrongPlace := s.Action.At != nil || s.Op == protocol.OpDrag && reason == protocol.ReasonNoEffect
	noSuchOption := s.Op == protocol.OpSelect && reason == protocol.ReasonNotFound
	wrongValue := reason == protocol.ReasonValueDiffers || reason == protocol.ReasonUnsuitable || ledger.LeavesValueInDoubt(*s.Receipt)
	if wrongPlace || noSuchOption || wrongValue {
		return ""
	}
	return s.Action.Target.Ref
}

// pageChanged notes that the page is not what it was, whatever its words say.
func (c *recovery) pageChanged() { c.withheld, c.inARow, c.expected = nil, 0, nil }

// failed notes a failed step, and returns the ending of a run whose recovery is spent.
func (c *recovery) failed(problem string, blamed protocol.Ref) error {
	c.problem, c.withheld = problem, append(c.withheld, blamed)
	c.inARow, c.failures = c.inARow+1, c.failures+1
	if c.inARow >= maxInARow || c.failures >= maxFailures {
		return end(protocol.StatusStuck, "%d steps failed, the last because %s", c.failures, problem)
	}
	return nil
}

// checkRepeats turns down a decision that was already taken too often on a page that looked just the same.
func (c *recovery) checkRepeats(d *ledger.Decided, repeats int) error {
	limit := 2
	switch d.Op {
	case protocol.OpWait:
		limit = 25
	case protocol.OpScroll, protocol.OpPress, protocol.OpWheel:
		limit = 10
	case protocol.OpNote, protocol.OpCollect:
		limit = 1
	}
	if d.Canvas != "" {
		limit = 10 // a canvas changes without a word
	}
	if repeats >= limit {
		if len(d.Actions) > 0 {
			c.withheld = append(c.withheld, d.Actions[0].Target.Ref)
		}
		return choice.Invalid("that step was already taken on this very page, and led nowhere")
	}
	return nil
}
