package replay

import (
	"context"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/protocol"
)

// signInWaits is how often to wait for the next page of a sign-in.
const signInWaits = 2

// A signIn is a run of a routine's steps that signs in to one site. They are taken when the
// site asks, wherever that is, and only once, so that a wrong password locks nobody out.
type signIn struct {
	steps []routine.Step
	// first is the index of the first of them, and place what that is without the lost steps.
	first, place int
	// left are those still to take.
	left []routine.Step
	// begun says that one was taken, and over that the replay has gone on since, or has turned to the person.
	begun, over bool
	// stuck says that the page at hand wants a value that the routine lacks, and followed that the page that it leads to was opened.
	stuck, followed bool
	waits           int
}

func signInsOf(steps []routine.Step) (all []*signIn) {
	for i, step := range steps {
		if !step.SignIn {
			continue
		}
		if i == 0 || !steps[i-1].SignIn {
			all = append(all, &signIn{first: i, place: i})
		}
		in := all[len(all)-1]
		in.steps = steps[in.first : i+1]
		in.left = in.steps
	}
	return all
}

func isSignIn(s routine.Step) bool { return s.SignIn }

// signIn returns the sign-in for the site that the replay is at: the last that it has come to, or else the first.
func (c *Chooser) signIn() *signIn {
	if in, found := seq.Last(c.signIns, func(in *signIn) bool { return in.first <= c.next || in == c.signIns[0] }); found {
		return in
	}
	return &signIn{over: true, followed: true}
}

// SignsIn reports whether the routine can answer a sign-in by itself.
func (c *Chooser) SignsIn(ctx context.Context, s choice.Situation) bool {
	c.catchUp(ctx, s)
	c.resume()
	return !c.signIn().over
}

// renewSignIns lets each sign-in be taken once more.
func (c *Chooser) renewSignIns() {
	for _, in := range c.signIns {
		*in = signIn{steps: in.steps, left: in.steps, first: in.first, place: in.place}
	}
}

// Scripts reports whether the routine's next steps go on from where a sign-in that it met now would end. That is
// so if it expects one here, and the person or the task gave its steps. Of a routine with no sign-in, it is not known.
func (c *Chooser) Scripts(byTask bool) bool {
	if len(c.signIns) == 0 {
		return byTask
	}
	return (byTask || c.routine.Chooser == routine.Recorded) && c.atSignIn()
}

func (c *Chooser) atSignIn() bool {
	return c.next < len(c.routine.Steps) && c.routine.Steps[c.next].SignIn && !c.lost[c.next]
}

// aside makes a decision the replay's, as one that is no step of its course.
func (c *Chooser) aside(d choice.Decision) choice.Decision {
	d.By, d.Why, d.SignIn, d.Bookmark = By, "The routine signs in only when the site asks.", true, 0
	c.replayed, c.mending = d.Op != protocol.OpWait, false
	return d
}

// asksForSignIn returns what a page may be asking the person for, if that is to sign in or to give a code.
func (c *Chooser) asksForSignIn(page protocol.Observation) protocol.Need {
	if need := c.Pages.Suspect(page); need == protocol.NeedLogin || need == protocol.NeedCode {
		return need
	}
	return ""
}

func hasPassword(page protocol.Observation) bool {
	return slices.ContainsFunc(page.Controls, func(c protocol.Control) bool { return c.Is(protocol.StatePassword) })
}

// stepOfSignIn returns the sign-in's next step, if the site asks for it.
func (c *Chooser) stepOfSignIn(ctx context.Context, s choice.Situation) (choice.Decision, bool) {
	in := c.signIn()
	if in.over || s.Page.Dialog != nil {
		return choice.Decision{}, false
	}
	asks, walled := hasPassword(s.Page) || c.IsSignIn(s.Page), c.Pages.Wall(s.Page) != ""
	// A page that offers the routine's next step asks for nothing, unless this is where the routine has its sign-in.
	optional := !walled && c.canGoOn(ctx, s)
	if optional && !in.begun && !c.atSignIn() {
		return choice.Decision{}, false
	}
	// A site that remembers the name, or the device, leaves steps out.
	lacking := false
	for i, step := range in.left {
		d, fits := c.fit(ctx, s, step)
		unstored := step.Secret != "" && !slices.Contains(s.Secrets, step.Secret)
		switch {
		case fits && (unstored || lacking):
			in.over, in.stuck = true, true
			return c.handOver(s)
		case fits && (asks || !optional || step.Op == protocol.OpClick && i == 0):
			in.left, in.begun, in.waits = in.left[i+1:], true, 0
			return d, true
		case !asks && !in.begun && !step.Optional:
			return choice.Decision{}, false // a later step's "Continue" would be another form's
		}
		lacking = lacking || step.Op == protocol.OpFill && (step.Decide || step.Secret != "")
	}
	if unfinished := asks || len(in.left) > 0; in.begun && !optional && unfinished && in.waits < signInWaits {
		in.waits++
		return choice.Wait(s.Waits.Routine), true
	}
	barred := asks && !optional
	if in.over = in.begun || barred; barred {
		return c.handOver(s)
	}
	return choice.Decision{}, false
}

// canGoOn reports whether the page offers the next step that is no part of signing in.
func (c *Chooser) canGoOn(ctx context.Context, s choice.Situation) bool {
	for i, step := range c.routine.Steps[min(c.next, len(c.routine.Steps)):] {
		if !step.SignIn && !step.Optional && !c.lost[c.next+i] {
			d, fits := c.fit(ctx, s, step)
			return fits && (step.Op != protocol.OpDone || len(step.Quotes) > 0 && len(d.Quotes) == len(step.Quotes))
		}
	}
	return false
}

// handOver returns the decision to ask the person to sign in, unless the page does
// not ask for that, they were asked on it before, or a model can try a stored secret.
func (c *Chooser) handOver(s choice.Situation) (choice.Decision, bool) {
	in, need := c.signIn(), c.asksForSignIn(s.Page)
	// Where the words are not understood, the routine's own steps have shown what the page is.
	if need == "" && in.over && len(in.steps) > 0 && (hasPassword(s.Page) || in.stuck) {
		need = protocol.NeedLogin
	}
	asked := slices.ContainsFunc(ledger.All[ledger.Asked](s.Ledger), func(a ledger.Asked) bool { return a.Pause.Need == need && a.URL == s.Page.URL })
	modelCan := need == protocol.NeedLogin && len(s.Secrets) > 0 && c.Behind.Name() != choice.BuiltIn && !in.begun
	in.stuck = false
	return choice.Decision{Op: protocol.OpAsk, Need: need}, need != "" && !asked && !modelCan
}

// whereSignInLed returns the decision to open the page that the routine's sign-in led to, if
// the step after that sign-in is not to be found where the replay stands. It is tried once.
func (c *Chooser) whereSignInLed(s choice.Situation) (choice.Decision, bool) {
	in := c.signIn()
	if in.followed || c.next != in.first+len(in.steps) || c.lost[in.first] || c.failed {
		return choice.Decision{}, false
	}
	to := in.steps[len(in.steps)-1].Leads
	in.followed = to != "" && to != s.Page.URL && s.Page.Dialog == nil && c.Pages.Wall(s.Page) == ""
	return choice.Act(protocol.Action{Op: protocol.OpOpen, URL: to}), in.followed
}

// passed returns the built-in chooser's bookmark for the steps of the sign-in that the replay has come past.
func (c *Chooser) passed() (bookmark int) {
	for _, step := range seq.Filter(c.routine.Steps[:min(c.next, len(c.routine.Steps))], isSignIn) {
		bookmark = max(bookmark, step.Reached)
	}
	return bookmark
}
