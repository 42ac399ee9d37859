package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A plan is what is left of a reply. Its steps' targets are still as the model wrote them: refs, or names of controls yet to come.
type plan struct {
	steps []choice.Decision
	// offer is the page that the reply was written for.
	offer ledger.Offer
	// seen is how many steps the run had when the last one was handed out, and covered how many controls were covered then.
	seen, covered int
	// moved says that another document has come up since the reply, and waited that the next step's control was waited for.
	moved, waited bool
}

// resume returns the next step, if the page is as the reply counted on. Otherwise it drops the rest, and says what and why.
func (p *plan) resume(s choice.Situation) (_ choice.Decision, dropped string, goesOn bool) {
	if len(p.steps) == 0 {
		return choice.Decision{}, "", false
	}
	why := p.surprise(s)
	if why == "" {
		d, err := p.take(s)
		if d.Ahead = true; err == nil {
			return d, "", true
		}
		if !p.waited && !isRef(target(d)) {
			p.waited, p.seen = true, len(s.Ledger.Steps())
			d = choice.Wait(s.Waits.Routine)
			d.Ahead, d.Next, d.Why = true, wanted(p.steps[0]), "The next step's control has not come up yet."
			return d, "", true
		}
		why = err.Error()
	}
	left := seq.Map(p.steps, func(d choice.Decision) string { return strings.TrimSpace(fmt.Sprint(d.Op, " ", target(d))) })
	p.steps = nil
	return choice.Decision{}, fmt.Sprintf("%s (%s)", texts.Clip(strings.Join(left, ", "), 200), why), false
}

// surprise says what the next step did not count on, or returns "".
func (p *plan) surprise(s choice.Situation) string {
	since, next := s.Ledger.Steps()[p.seen:], p.steps[0]
	last, taken := seq.Last(since, func(past ledger.Step) bool { return past.Op != protocol.OpNote && past.By != ledger.ByErrand })
	var changes protocol.Changes
	if last.Receipt != nil {
		changes = last.Receipt.Changes
	}
	moved := changes.URL != "" || len(changes.Tabs) > 0
	p.moved = p.moved || moved
	// To set a control to what it already holds changes nothing, and is no harm.
	sets := slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpSelect, protocol.OpCheck, protocol.OpUncheck}, last.Op)
	switch answers := next.Op == protocol.OpAccept || next.Op == protocol.OpDismiss; {
	case !taken, last.Outcome != protocol.Confirmed && last.Op != protocol.OpWait, s.Problem != "" && !sets:
		return "the step before did not go as planned"
	case last.Of.By != "":
		return "a routine has gone on since"
	case slices.ContainsFunc(since, func(past ledger.Step) bool { return past.Op == protocol.OpAsk }):
		return "the person had to step in"
	case slices.ContainsFunc(changes.Requests, func(r protocol.Request) bool { return r.Status >= 400 }):
		return "a request failed"
	case answers != (s.Page.Dialog != nil):
		return "the browser's dialog was not as planned"
	case moved && next.Op == protocol.OpPress, p.moved && next.Op == protocol.OpCollect:
		return "another page came up"
	case next.Op == protocol.OpDone && s.Page.Omitted.Covered > p.covered:
		return "a dialog came up"
	case next.Op == protocol.OpDone && slices.ContainsFunc(s.Page.Controls, p.turnedInvalid):
		return "a field is marked as invalid"
	case len(next.Actions) > 0 && next.Actions[0].At != nil && s.Canvas != p.offer.Canvas:
		return "the picture no longer holds"
	}
	return ""
}

// turnedInvalid reports whether a field of the page that the reply was written for is now marked as invalid, and was not then.
func (p *plan) turnedInvalid(c protocol.Control) bool {
	return c.Is(protocol.StateInvalid) && slices.ContainsFunc(p.offer.Page.Controls, func(was protocol.Control) bool {
		return was.Name == c.Name && was.Kind == c.Kind && !was.Is(protocol.StateInvalid)
	})
}

// take hands out the next step, aimed at the controls that the page offers now.
func (p *plan) take(s choice.Situation) (choice.Decision, error) {
	d := p.steps[0]
	for _, later := range p.steps[1:] {
		d.Later = append(d.Later, later.Actions...)
	}
	unaimed := d
	d.Actions = slices.Clone(d.Actions)
	refs := []*protocol.Ref{&d.Reads, &d.Surface}
	for i := range d.Actions {
		refs = append(refs, &d.Actions[i].Target.Ref, &d.Actions[i].To.Ref)
	}
	for _, ref := range refs {
		if *ref == "" {
			continue
		}
		c, err := p.find(s, *ref, d.Op)
		if err != nil {
			return unaimed, err
		}
		if *ref = c.Ref; s.Control(c.Ref).Ref == "" {
			d.Located = append(d.Located, c)
		}
	}
	p.steps, p.seen, p.covered, p.waited = p.steps[1:], len(s.Ledger.Steps()), s.Page.Omitted.Covered, false
	if len(p.steps) > 0 {
		d.Next = wanted(p.steps[0])
	}
	return d, nil
}

// find returns the control that a ref or a name stands for.
func (p *plan) find(s choice.Situation, ref protocol.Ref, op protocol.Op) (protocol.Control, error) {
	if !isRef(ref) {
		return named(s.Page.Controls, string(ref), op)
	}
	c := s.Control(ref)
	if c.Ref == "" && !p.moved && s.Page.Omitted.Covered <= p.offer.Page.Omitted.Covered {
		// It may have been drawn anew, or only scrolled out of the list. The door refuses it if it is gone.
		c = p.offer.Control(ref)
		isCopy := func(other protocol.Control) bool {
			return c.Name != "" && other.Role == c.Role && other.Name == c.Name && other.Context == c.Context && other.Href == c.Href
		}
		if copies := seq.Filter(s.Page.Controls, isCopy); len(copies) == 1 && seq.Count(p.offer.Page.Controls, isCopy) == 1 {
			c = copies[0]
		}
	}
	if c.Ref == "" {
		return c, choice.Invalidf("%.20q is not one of the controls on offer", ref)
	}
	return c, nil
}

// editor names, in a reply, the one field of a page that holds a long text.
const editor = "editor"

// named returns the one control that has a name, and whose context has the words that follow a bar.
// If none has just that name, one whose name has its words will do.
func named(controls []protocol.Control, written string, op protocol.Op) (protocol.Control, error) {
	name, context, _ := strings.Cut(written, " | ")
	controls = seq.Filter(controls, func(c protocol.Control) bool {
		return texts.Mentions(c.Context, context) && !c.Is(protocol.StateDisabled) && suits(c, op)
	})
	same := func(text string) bool {
		return text == name || texts.Key(name) != "" && texts.Key(text) == texts.Key(name)
	}
	found := seq.Filter(controls, func(c protocol.Control) bool {
		return same(c.Name) || same(c.Text) || name == editor && choice.HoldsLongText(c)
	})
	if len(found) == 0 && texts.Key(name) != "" {
		found = seq.Filter(controls, func(c protocol.Control) bool { return texts.Mentions(c.Name, name) })
	}
	// Links to one address are one choice.
	found = slices.CompactFunc(found, func(a, b protocol.Control) bool { return a.Href != "" && a.Href == b.Href })
	if len(found) != 1 {
		return protocol.Control{}, choice.Invalidf("%d controls are named %.60q", len(found), written)
	}
	return found[0], nil
}

// suits tells a field from the button or link of the same name.
func suits(c protocol.Control, op protocol.Op) bool {
	switch op {
	case protocol.OpFill:
		return choice.TakesText(c)
	case protocol.OpSelect:
		return c.Kind == protocol.KindList
	case protocol.OpCheck, protocol.OpUncheck:
		return c.Kind == protocol.KindToggle
	case protocol.OpClick, protocol.OpDownload:
		return c.Kind != protocol.KindField && c.Kind != protocol.KindPane
	}
	return true
}

var refForm = texts.Pattern(`^e\d+$`)

func isRef(ref protocol.Ref) bool { return refForm().MatchString(string(ref)) }

func target(d choice.Decision) protocol.Ref {
	if len(d.Actions) > 0 {
		return d.Actions[0].Target.Ref
	}
	return cmp.Or(d.Reads, d.Surface)
}

// wanted returns the name of a step's control, if the step has no ref for it.
func wanted(d choice.Decision) string {
	if isRef(target(d)) {
		return ""
	}
	return string(target(d))
}
