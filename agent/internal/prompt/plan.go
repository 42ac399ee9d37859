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
	// offer is the page that the reply was written for, and last the one on which its latest step was handed out.
	offer, last ledger.Offer
	// passed are the pages on which the steps after the first were handed out.
	passed []*ledger.View
	// seen is how many steps the run had when the last one was handed out, and waits how often the next one's control was waited for.
	seen, waits int
	// moved says that another document has come up since the reply, and searched that a list was searched for the next step's control.
	moved, searched bool
}

// maxWaits is how often a control is waited for, on a page that goes on changing.
const maxWaits = 3

// resume returns the next step, if the page is as the reply counted on. Otherwise it drops the rest, and says what and why.
func (p *plan) resume(s choice.Situation) (_ choice.Decision, dropped string, goesOn bool) {
	var why string
	for why == "" && len(p.steps) > 0 && p.steps[0].Op == opConfirm {
		why = p.settleConfirm(s)
	}
	if len(p.steps) == 0 {
		return choice.Decision{}, "", false
	}
	if why = cmp.Or(why, p.surprise(s)); why == "" {
		d, err := p.take(s)
		if err != nil {
			d, goesOn = p.seek(s)
		} else if s.View != nil {
			p.passed = append(p.passed, s.View)
		}
		if d.Ahead = true; err == nil || goesOn {
			return d, "", true
		}
		why = err.Error()
	}
	left := seq.Map(p.steps, func(d choice.Decision) string { return strings.TrimSpace(fmt.Sprint(d.Op, " ", target(d))) })
	p.steps = nil
	return choice.Decision{}, fmt.Sprintf("%s (%s)", texts.Clip(strings.Join(left, ", "), 200), why), false
}

// seek returns a step that may bring up the next one's control: typing its name into the search of a list that has just opened, or a wait.
func (p *plan) seek(s choice.Situation) (d choice.Decision, found bool) {
	next := p.steps[0]
	field, searches := listSearch(s.Page.Controls, p.last.Page.Controls)
	switch stillDrawing := p.waits < maxWaits && s.Ledger.LastStep().Outcome == protocol.Confirmed; {
	case wanted(next) == "":
		return d, false
	case searches && !p.searched && next.Op == protocol.OpClick:
		typing := choice.On(protocol.OpFill, field)
		typing.Text, _, _ = strings.Cut(wanted(next), " |")
		d, p.searched = choice.Act(typing), true
		d.Why = "The list does not show the next step's option."
	case p.waits == 0 || stillDrawing:
		d = choice.Wait(s.Waits.Routine)
		d.Why, p.waits = "The next step's control has not come up yet.", p.waits+1
	default:
		return d, false
	}
	d.Next, p.seen = strings.Join(guesses(wanted(next)), "\n"), len(s.Ledger.Steps())
	return d, true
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
	case next.Op == protocol.OpDone && s.Page.Omitted.Covered > p.last.Page.Omitted.Covered:
		return "a dialog came up"
	case next.Op == protocol.OpDone && slices.ContainsFunc(s.Page.Controls, func(c protocol.Control) bool { return p.turnedInvalid(c, s) }):
		return "a field is marked as invalid"
	case len(next.Actions) > 0 && next.Actions[0].At != nil && s.Canvas != p.offer.Canvas:
		return "the picture no longer holds"
	}
	return ""
}

// turnedInvalid reports whether a field is marked as invalid, and was not before the last step. One that
// looked just so before it was set, as a required field does, has only been cleared for the next time.
func (p *plan) turnedInvalid(c protocol.Control, s choice.Situation) bool {
	had := func(page protocol.Observation, like func(protocol.Control) bool) bool {
		return slices.ContainsFunc(page.Controls, func(was protocol.Control) bool { return was.Name == c.Name && was.Kind == c.Kind && like(was) })
	}
	valid := func(was protocol.Control) bool { return !was.Is(protocol.StateInvalid) }
	return !valid(c) && had(p.last.Page, valid) && !slices.ContainsFunc(s.Ledger.Views(), func(v *ledger.View) bool {
		return v.Moves < len(s.Ledger.Moves()) && had(v.Page, func(was protocol.Control) bool { return !valid(was) && was.Value == c.Value })
	})
}

// take hands out the next step, aimed at the controls that the page offers now.
func (p *plan) take(s choice.Situation) (choice.Decision, error) {
	d := p.steps[0]
	for _, later := range p.steps[1:] {
		d.Later = append(d.Later, later.Actions...)
	}
	for i, later := range d.Later {
		// A card lists the items whose menus are to be used in the same way.
		if later.Button != "right" {
			continue
		}
		if c, err := p.find(s, later.Target.Ref, later.Op); err == nil {
			d.Later[i].Target.Ref = c.Ref
		}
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
	p.steps, p.seen, p.last, p.waits, p.searched = p.steps[1:], len(s.Ledger.Steps()), s.Offer, 0, false
	if len(p.steps) > 0 {
		d.Next = strings.Join(guesses(wanted(p.steps[0])), "\n")
	}
	return d, nil
}

// find returns the control that a ref or a name stands for.
func (p *plan) find(s choice.Situation, ref protocol.Ref, op protocol.Op) (protocol.Control, error) {
	if !isRef(ref) {
		return named(s.Page.Controls, p.last.Page.Controls, string(ref), op)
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
