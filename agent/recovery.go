package agent

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"

	"errand/agent/internal/choice"
	"errand/protocol"
)

// A run is stuck after this many failed steps in a row, or in all.
const (
	maxInARow   = 4
	maxTroubles = 12
)

// recovery keeps a chooser from making the same mistake again.
type recovery struct {
	problem string
	// withheld are the failed choices. They are offered again once a step has changed the page.
	withheld []protocol.Ref
	// doubted is the action that was last held back as uncertain.
	doubted *attempt

	inARow, troubles int
	// acted is the page that the last action started from, if that action should have changed it.
	acted   string
	subject protocol.Control
	// taken counts each decision on each page, and doubts the claims that were turned down.
	taken  map[string]int
	doubts int
}

func newRecovery() recovery { return recovery{taken: map[string]int{}} }

// brief tells a turn what went wrong, and takes the failed choices off its offer.
func (c *recovery) brief(t *turn) {
	if c.acted == t.print {
		c.problem = cmp.Or(c.problem, "it changed nothing on the page")
		c.withheld = append(c.withheld, again(c.subject, t.Page.Controls))
	} else if c.acted != "" {
		c.withheld, c.inARow = nil, 0
	}
	t.Problem, t.Doubted = c.problem, c.doubted != nil
	c.problem, c.acted = "", ""
	t.Page.Controls = slices.DeleteFunc(slices.Clone(t.Page.Controls), func(control protocol.Control) bool {
		held := slices.Contains(c.withheld, control.Ref)
		if held {
			t.Withheld = append(t.Withheld, control)
		}
		return held
	})
}

// again returns the ref that a control has now, which is a new one if its click only loaded the same page again.
func again(old protocol.Control, controls []protocol.Control) protocol.Ref {
	same := slices.DeleteFunc(slices.Clone(controls), func(c protocol.Control) bool {
		return c.Role != old.Role || c.Name != old.Name || c.Context != old.Context || c.Href != old.Href
	})
	if len(same) == 1 {
		return same[0].Ref
	}
	return old.Ref
}

// took notes a decision that was carried out. With acts, the page should look different next time.
func (c *recovery) took(t *turn, acts bool) {
	c.taken[t.key()]++
	if acts {
		c.acted, c.subject = t.print, protocol.Control{}
		if a := t.decision.Actions[0]; a.Op == protocol.OpClick && a.At == nil {
			c.subject, _ = t.Control(a.Target.Ref)
		}
	}
}

// moved notes that the page is not what it was, whatever its words say.
func (c *recovery) moved() { c.withheld, c.inARow, c.acted = nil, 0, "" }

// failed notes a failed step, and returns the ending of a run whose recovery is spent.
func (c *recovery) failed(problem string, choice protocol.Ref) error {
	c.problem, c.withheld = problem, append(c.withheld, choice)
	c.inARow, c.troubles = c.inARow+1, c.troubles+1
	if c.inARow >= maxInARow || c.troubles >= maxTroubles {
		return end(protocol.StatusStuck, "%d steps failed, the last because %s", c.troubles, problem)
	}
	return nil
}

// looping turns down a decision that was already taken twice on a page that looked just the same.
func (c *recovery) looping(t *turn) error {
	limit := 2
	switch t.decision.Op {
	case protocol.OpWait:
		limit = 25
	case protocol.OpScroll, protocol.OpPress, protocol.OpWheel:
		limit = 10
	case protocol.OpNote, protocol.OpCollect:
		limit = 1
	}
	if t.Surface != "" {
		limit = 10 // a canvas changes without a word
	}
	if c.taken[t.key()] >= limit && t.decision.Reached == 0 {
		if len(t.decision.Actions) > 0 {
			c.withheld = append(c.withheld, t.decision.Actions[0].Target.Ref)
		}
		return invalid("that step was already taken on this very page, and led nowhere")
	}
	return nil
}

func (c *recovery) takeDoubted() *attempt {
	doubted := c.doubted
	c.doubted = nil
	return doubted
}

// reject records a decision that broke the rules as a failed step. Any other error ends the run.
func (r *run) reject(t *turn, err error) error {
	if _, ok := errors.AsType[choice.Invalid](err); !ok {
		return err
	}
	past := choice.Past{Step: protocol.Step{Op: cmp.Or(t.decision.Op, protocol.OpDecide), Summary: "Decide the next step", Outcome: protocol.Refused, Reason: err.Error()}}
	if len(t.decision.Actions) > 0 {
		past.Action = t.decision.Actions[0]
		past.Summary = r.summary(t, past.Action)
	}
	return cmp.Or(r.record(t, past, nil), r.recovery.failed(err.Error(), ""))
}

// key is the same for the same decision on a page that looks the same, whatever its refs have become.
func (t *turn) key() string {
	d := t.decision
	parts := []any{t.print, d.Op, d.Text, d.Data, d.Reads, d.Part}
	for _, a := range d.Actions {
		c, _ := t.Control(a.Target.Ref)
		a.Target, a.To = protocol.Target{}, protocol.Target{}
		parts = append(parts, a, c.Role, c.Name, c.Context)
	}
	for _, q := range d.Quotes {
		parts = append(parts, q.Text)
	}
	return digest(parts...)
}

func fingerprint(page protocol.Observation) string {
	parts := []any{page.Tab, page.URL, page.Text, page.Dialog, page.Omitted}
	for _, c := range page.Controls {
		c.Ref, c.States = "", slices.DeleteFunc(slices.Clone(c.States), func(s protocol.State) bool { return s == protocol.StateFocused })
		parts = append(parts, c)
	}
	return digest(parts...)
}

func digest(parts ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(parts) // plain data, into a hash
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
