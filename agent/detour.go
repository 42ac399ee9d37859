package agent

import (
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/internal/texts"
	"errand/protocol"
)

// A detour is a sign-in that a run has met on its way, and that may end somewhere else.
type detour struct {
	active bool
	// cause is the index of the step that led to it, or startPage. since is how many steps the run had by then.
	cause, since int
	// url is where it was met, and login says that it was more than a code.
	url   string
	login bool
	// back is the run's latest return from one. It is sent only if it is judged safe.
	back *ledger.Decided
}

const startPage = -1

// meetSignIn begins a detour, if the page asks for a sign-in or a code that the run did not set out for.
func (r *run) meetSignIn(page protocol.Observation, need protocol.Need) {
	// The browser's own prompt goes on to the page by itself, and the built-in chooser signs in only by the task's own steps.
	scripted := r.config.Model == nil && (r.task.HandlesLogin || r.task.NamesSecret || r.task.HandlesCode && need == protocol.NeedCode)
	if r.memory.replay != nil {
		scripted = r.memory.replay.Scripts(scripted)
	}
	if need != protocol.NeedLogin && need != protocol.NeedCode || page.SignIn != "" {
		return
	}
	d, steps := &r.detour, r.ledger.Steps()
	if !d.active {
		d.cause, d.since, d.url, d.login = r.causeOfSignIn(), len(steps), page.URL, false
		action, control := protocol.Action{URL: r.config.Start}, protocol.Control{}
		if d.cause != startPage {
			cause := steps[d.cause]
			if scripted || cause.Of == d.back || cause.Of.SignIn {
				return
			}
			action, control = cause.Action, cause.Of.Control(cause.Action.Target.Ref)
		} else if r.config.Start == "" || scripted {
			return
		}
		d.active = !samePage(action.URL, page.URL) && !r.pages.SignsInOrOut(control)
	}
	d.login = d.login || need == protocol.NeedLogin
}

// causeOfSignIn returns the index of the last action that was no part of signing in, or startPage.
func (r *run) causeOfSignIn() int {
	for i, s := range slices.Backward(r.ledger.Steps()) {
		// A sign-in on another site is opened by errand, once the person has allowed it.
		hop := s.By == ledger.ByErrand && s.Op == protocol.OpOpen && s.Of != r.detour.back
		if s.Move != nil && !hop && i >= r.absence.returned && !r.beginsSignIn(s.Of.Page) {
			return i
		}
	}
	return startPage
}

// beginsSignIn reports whether a page is a sign-in, or its first half that asks only for a name.
func (r *run) beginsSignIn(page protocol.Observation) bool {
	hasField := slices.ContainsFunc(page.Controls, func(c protocol.Control) bool { return c.Kind == protocol.KindField })
	linksToOne := slices.ContainsFunc(page.Controls, func(c protocol.Control) bool { return c.Href != "" && r.pages.SignsInOrOut(c) })
	return r.pages.Wall(page) != "" || r.pages.Suspect(page) == protocol.NeedLogin && hasField && !linksToOne
}

// signInAsked returns what a page asks for, if that is plain or the chooser has just given it a secret.
func (r *run) signInAsked(page protocol.Observation) protocol.Need {
	if need := r.pages.Wall(page); need != "" || r.ledger.LastStep().Action.Secret == "" {
		return need
	}
	return r.pages.Suspect(page)
}

// endDetour logs what a sign-in that is now over has interrupted, and returns the decision to go back, or nil.
func (r *run) endDetour(t *turn) *ledger.Decided {
	d, steps := &r.detour, r.ledger.Steps()
	if !d.active || r.stillSigningIn(t.Page) {
		return nil
	}
	d.active = false
	if !slices.ContainsFunc(steps[max(d.since-1, 0):], signsIn) {
		return nil // the chooser went another way
	}
	to := r.config.Start
	if d.cause != startPage {
		to = r.resumeAfter(steps[d.cause], t)
	}
	if to == "" || samePage(t.Page.URL, to) || r.ledger.MayAct(to) {
		return nil
	}
	d.back = r.own(t.Offer, protocol.Action{Op: protocol.OpOpen, URL: to}, "Signing in led away from where the run was heading.")
	return d.back
}

func (r *run) stillSigningIn(page protocol.Observation) bool {
	need := r.pages.Suspect(page)
	password := slices.ContainsFunc(page.Controls, func(c protocol.Control) bool { return c.Is(protocol.StatePassword) })
	blank := page.Text == "" && len(page.Controls) == 0
	return blank || r.pages.Wall(page) != "" || need == protocol.NeedCode || need == protocol.NeedLogin && password
}

// signsIn reports whether a step handed a sign-in to the person, or typed into one.
func signsIn(s ledger.Step) bool {
	typed := s.Op == protocol.OpFill && s.Outcome != protocol.Refused
	return s.Op == protocol.OpAsk || typed && (s.Action.Secret != "" || len(s.Of.Private) > 0)
}

// resumeAfter logs that a step was interrupted, and returns the address to go on from, if any.
func (r *run) resumeAfter(cause ledger.Step, t *turn) (to string) {
	d, steps := r.detour, r.ledger.Steps()
	event := ledger.Interrupted{Step: d.cause, Again: d.cause + 1}
	switch to = cause.Of.Page.URL; {
	case cause.Judged.Risky:
		event.InDoubt = true
		// A code that confirms an action ends on its result, and so may a password. That page is the only proof.
		if !d.login || r.speaksOf(t.Page, cause.Move.Name()) {
			to = ""
		}
	case heading(cause) != "":
		to = heading(cause)
	case cause.By != ledger.ByErrand:
		event.InDoubt = true
		name := cause.Move.Name()
		offered := slices.ContainsFunc(t.Page.Controls, func(c protocol.Control) bool { return c.Name == name })
		switch stayed := samePage(t.Page.URL, to); {
		case stayed && !offered, !stayed && r.ledger.MayAct(to):
		case stayed && samePage(d.url, to):
			event.Again = d.cause
		default:
			event.Again = firstLost(steps, d.cause)
		}
	}
	// A routine whose sign-in is not marked as one also holds the steps that were taken again after it.
	if slices.ContainsFunc(steps[d.cause+1:], func(s ledger.Step) bool { return s.By == replay.By && s.Move != nil && !s.Of.SignIn }) {
		event.Again = len(steps)
	}
	r.ledger.Append(event)
	return to
}

// speaksOf reports whether a sentence of the page is about what a control is called.
func (r *run) speaksOf(page protocol.Observation, name string) bool {
	return slices.ContainsFunc(strings.Split(page.Text, "\n"), func(line string) bool {
		label := slices.ContainsFunc(page.Controls, func(c protocol.Control) bool { return c.Name != "" && strings.Contains(line, c.Name) })
		return !label && len(texts.Split(line)) > 1 && r.pages.Related(line, name)
	})
}

// heading returns the address that a step did nothing but open, if it did.
func heading(s ledger.Step) string {
	c := s.Receipt.Control
	if c == nil {
		return s.Action.URL
	}
	document, fragment, _ := strings.Cut(c.Href, "#")
	scripted := !strings.HasPrefix(c.Href, "http") || fragment == "" && strings.HasPrefix(s.Of.Page.URL, document) && document != c.Href
	if s.Op != protocol.OpClick || scripted || len(s.Move.Requests) > 0 {
		return ""
	}
	return c.Href
}

// firstLost returns the first of the steps that prepared one on its page, whose work went with that page:
// those that set a control, and clicks that brought up the next step's control.
func firstLost(steps []ledger.Step, last int) int {
	first := last
	for i, s := range slices.Backward(steps[:last]) {
		if s.Move == nil {
			continue
		}
		sets := slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpSelect, protocol.OpCheck, protocol.OpUncheck}, s.Op)
		next := steps[first].Action.Target.Ref
		opens := s.Op == protocol.OpClick && next != "" && s.Of.Control(next).Ref == "" && len(s.Move.Requests) == 0
		if s.Judged.Risky || s.Move.EditsInPlace() && len(s.Move.Requests) > 0 || s.Of.Page.URL != steps[last].Of.Page.URL || !sets && !opens {
			break
		}
		first = i
	}
	return first
}
