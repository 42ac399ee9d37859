// Package replay is the chooser that follows a routine. A step that does not fit
// today's page goes to the chooser behind it, and the replay goes on from the
// next. It goes back only over harmless steps that a sign-in undid, so it cannot
// repeat what cannot be undone.
package replay

import (
	"context"
	"fmt"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/internal/wording"
	"errand/agent/routine"
	"errand/protocol"
)

// By is what a replayed step names as its chooser.
const By = "routine"

// Aids are what a replay takes from its run.
type Aids struct {
	// Locate finds the one control that a locator matches, and the structure around it.
	Locate func(context.Context, protocol.Locator) (protocol.Control, string, error)
	// Behind is asked where a step does not fit, and Verifier where the facts are not like the routine's.
	Behind   choice.Chooser
	Verifier verify.Verifier
	Pages    wording.Pages
	Guess    Guess
	// IsSignIn reports whether a page is a sign-in, or one of its parts.
	IsSignIn func(protocol.Observation) bool
}

// A Chooser replays one routine.
type Chooser struct {
	Aids
	routine routine.Routine
	// signIns are the routine's, in order, and lost holds the indexes of the steps that it takes again after one.
	signIns []*signIn
	lost    map[int]bool
	ledger  *ledger.Ledger
	task    wording.Task

	// moves are those that the replayed steps made, and mended is the last that the chooser made.
	moves  course
	mended *ledger.Move
	// strayed says that the chooser has been asked, and proven that the routine's own facts were found again.
	strayed, proven bool
	next            int // the step to take
	seen            int // how much of the history has been accounted for
	// stood holds what next was at each step of the history, and resumed counts the interruptions that were accounted for.
	stood   []int
	resumed int
	// replayed says that the last decision was the next step, and mending that it was the chooser's.
	replayed, mending bool
	// failed says that the next step was replayed and did not work.
	failed bool
	// stale says that a quote has changed, so that the remembered answer no longer holds.
	stale bool
	waits int
	// wanted are the values that a recording's steps have read.
	wanted map[*routine.Place]wanted
}

// New returns a chooser that replays a routine, and turns to another where it cannot.
// Its verifier checks the routine's own facts, and likewise turns to another where they have changed in kind.
func New(r routine.Routine, aids Aids) (*Chooser, verify.Verifier) {
	r = withSignIn(r, aids.Pages)
	c := &Chooser{Aids: aids, routine: r, signIns: signInsOf(r.Steps), moves: course{}, wanted: map[*routine.Place]wanted{}}
	c.lost = lostSteps(r.Steps, c.signIns)
	return c, checker{aids.Verifier, c}
}

// Held reports whether the routine did its task as it stands, so that there is nothing to mend.
func (c *Chooser) Held() bool {
	return !c.strayed && (c.proven || c.routine.Chooser == routine.Recorded)
}

// Name implements choice.Chooser.
func (c *Chooser) Name() string {
	return fmt.Sprintf("routine %s (%s)", c.routine.Name, c.Behind.Name())
}

// Choose implements choice.Chooser.
func (c *Chooser) Choose(ctx context.Context, s choice.Situation) (choice.Decision, error) {
	c.catchUp(ctx, s)
	c.resume()
	if s.Doubted && c.replayed {
		return choice.Decision{Insist: true, By: By}, nil
	}
	if d, asked := c.stepOfSignIn(ctx, s); asked {
		return c.aside(d), nil
	}
	if d, fits := c.nextStep(ctx, s); fits {
		d.By, d.Why = By, fmt.Sprintf("Step %d of the routine.", c.next+1)
		d.Commits = d.Op != protocol.OpWait && c.commits(c.next+1)
		c.replayed, c.mending = d.Op != protocol.OpWait, false
		return d, nil
	}
	// The built-in chooser finds its place by its own bookmarks, which any other's routine lacks.
	helpless := c.Behind.Name() == choice.BuiltIn && c.routine.Chooser != choice.BuiltIn && (c.next > 0 || c.routine.Chooser == routine.Recorded)
	if d, asked := c.handOver(s); asked && (helpless || c.IsSignIn(s.Page)) {
		return c.aside(d), nil
	}
	if d, away := c.whereSignInLed(s); away {
		return c.aside(d), nil
	}
	c.replayed, c.mending, c.strayed = false, true, true
	if helpless {
		return choice.Decision{Op: protocol.OpGiveUp, By: By, Text: c.misfit()}, nil
	}
	s.Passed = c.passed()
	return c.Behind.Choose(ctx, s)
}

// nextStep returns the routine's next step as a decision, or a wait for its page, unless it does not fit.
func (c *Chooser) nextStep(ctx context.Context, s choice.Situation) (choice.Decision, bool) {
	for ; c.next < len(c.routine.Steps) && !c.failed && c.Verifier.Unset() == nil; c.next++ {
		step := c.routine.Steps[c.next]
		if step.SignIn || c.lost[c.next] {
			continue
		}
		if step.Op == protocol.OpCollect && c.collected(s, step) {
			c.waits = 0
			continue
		}
		d, fits := c.fit(ctx, s, step)
		if !fits && step.Optional {
			continue
		}
		if early := !fits || step.Op == protocol.OpDone && !c.shown(s, step, d); early && c.waits < c.patience(s, step) {
			c.waits++
			return choice.Wait(s.Waits.Routine), true
		}
		return d, fits
	}
	return choice.Decision{}, false
}

// misfit says why a replay cannot go on with no model.
func (c *Chooser) misfit() string {
	if c.next < len(c.routine.Steps) && len(c.routine.Steps[c.next].Files) > 0 {
		return fmt.Sprintf("step %d of the routine does not fit today's page, or may not upload %s: give the file with --file", c.next+1, c.routine.Steps[c.next].Files[0])
	}
	if c.recorded() && c.next < len(c.routine.Steps) {
		return fmt.Sprintf("step %d of the routine (%s) does not fit today's page: check its values, record it again, or set up a model to mend it",
			c.next+1, c.routine.Steps[c.next].Summary)
	}
	return fmt.Sprintf("step %d of the routine does not fit today's page, and mending it needs a model such as the one that made it, %s", c.next+1, c.routine.Chooser)
}

// commits reports whether the step with the number made the routine's change, as far as the routine knows.
func (c *Chooser) commits(n int) bool {
	p, step := c.routine.Proof, c.routine.Steps[n-1]
	brought := slices.ContainsFunc(p.Facts, func(f routine.Fact) bool { return f.By == n })
	return p.Changed && !step.Optional && (brought || step.Accepted)
}

// shown reports whether the page at hand has all that proved the routine, so that there is nothing to wait for.
func (c *Chooser) shown(s choice.Situation, step routine.Step, done choice.Decision) bool {
	if len(c.routine.Proof.Facts) == 0 || c.strayed {
		return len(done.Quotes) == len(step.Quotes)
	}
	_, found := c.facts(done.Quotes, s.View)
	return found
}

// patience is how often to wait for a step's page before the chooser is asked.
func (c *Chooser) patience(s choice.Situation, step routine.Step) int {
	switch {
	case step.Decide || s.Page.Dialog != nil:
		return 0
	case step.Slow:
		return 5
	case step.Op == protocol.OpCollect:
		return pageWaits
	case step.Op == protocol.OpDone && c.Verifier.Facts().Sent:
		return 1
	}
	return 0
}

// catchUp moves past the next step if the last decision did it.
func (c *Chooser) catchUp(ctx context.Context, s choice.Situation) {
	c.ledger, c.task = s.Ledger, s.Task
	fresh := s.Ledger.Steps()[c.seen:]
	c.seen = len(s.Ledger.Steps())
	for _, past := range fresh {
		c.stood = append(c.stood, c.next)
		signsIn := past.Of.SignIn || c.mending && !past.Judged.Risky && c.IsSignIn(past.Of.Page)
		if c.next >= len(c.routine.Steps) || past.By == ledger.ByErrand || past.Op == protocol.OpWait || signsIn {
			continue
		}
		if past.Move != nil {
			c.moves[c.next+1] = past.Move
			if c.mending {
				c.mended = past.Move
			}
		}
		step := c.routine.Steps[c.next]
		switch went := past.Outcome != protocol.Refused && past.Op != protocol.OpDone; {
		case c.replayed && !went:
			c.failed = true
		case step.Op == protocol.OpCollect:
			c.waits, c.failed = 0, c.failed && !went // it is over only when its list is
		case c.replayed, c.mending && went && c.replaces(ctx, s, past, step):
			c.next, c.failed, c.waits = c.next+1, false, 0
		case went && past.Op != protocol.OpRead:
			c.failed = false // the chooser cleared the way, so the step gets another try
		}
	}
}

// resume goes back to the harmless steps that a sign-in undid, and undoes what signing in seemed to stand in for.
func (c *Chooser) resume() {
	all := ledger.All[ledger.Interrupted](c.ledger)
	for _, e := range all[c.resumed:] {
		if e.Again < len(c.stood) {
			c.next, c.failed, c.waits = c.stood[e.Again], false, 0
		}
		if e.Away {
			c.renewSignIns()
		}
	}
	c.resumed = len(all)
}

// replaces reports whether a step of the chooser's stood in for the routine's, and did not only lead up to it.
func (c *Chooser) replaces(ctx context.Context, s choice.Situation, past ledger.Step, step routine.Step) bool {
	if past.Bookmark() > 0 && step.Reached > 0 {
		return past.Bookmark() >= step.Reached
	}
	if past.Op != step.Op {
		return false
	}
	if step.Target.Locator == nil || step.Page != "" || past.Allowed != "" {
		return true
	}
	if r := past.Receipt; r != nil && r.Control != nil && r.Control.Name == step.Target.Locator.Name {
		return true
	}
	_, fits := c.fit(ctx, s, step)
	return !fits
}

// partToRead says how much of a text to read. Before a step that a model will decide, only what it is shown counts as read.
func (c *Chooser) partToRead() int {
	if after := c.next + 1; after < len(c.routine.Steps) && c.routine.Steps[after].Decide && c.Behind.Name() != choice.BuiltIn {
		return 1
	}
	return 0
}

// fit returns a step as a decision on today's page, if all that it rests on still holds.
func (c *Chooser) fit(ctx context.Context, s choice.Situation, step routine.Step) (choice.Decision, bool) {
	if d, fits, own := c.fitRecorded(s, step); own {
		return d, fits
	}
	answers := step.Op == protocol.OpAccept || step.Op == protocol.OpDismiss
	switch s = source(s, step); {
	case step.Decide || answers != (s.Page.Dialog != nil) || step.InFile && s.File == nil:
		return choice.Decision{}, false
	case step.Op == protocol.OpNote || step.Op == protocol.OpDone:
		return c.quote(s, step)
	case step.Op == protocol.OpCollect:
		return c.collect(s, step)
	case step.Page != "" && step.Page != pageHash(s.Task, s.View, s.Today):
		return choice.Decision{}, false
	}
	var located []protocol.Control
	action := step.Action
	files, given := c.filesFor(s, step)
	if action.Files = files; !given {
		return choice.Decision{}, false
	}
	for _, target := range []*protocol.Target{&action.Target, &action.To} {
		if target.IsZero() {
			continue
		}
		if target.Locator == nil {
			return choice.Decision{}, false
		}
		control, structure, err := c.Locate(ctx, *target.Locator)
		unknown := target.Locator.Structure == "" && c.routine.Chooser == routine.Recorded
		moved := structure != target.Locator.Structure && !unknown && !step.Optional
		if err != nil || moved || control.Is(protocol.StateDisabled) {
			return choice.Decision{}, false
		}
		*target = protocol.Target{Ref: control.Ref}
		if !slices.ContainsFunc(s.Page.Controls, func(offered protocol.Control) bool { return offered.Ref == control.Ref }) {
			located = append(located, control)
		}
	}
	d := choice.Act(action)
	if step.Op == protocol.OpRead {
		d = choice.Decision{Op: step.Op, Reads: action.Target.Ref, Part: c.partToRead()}
		if len(files) > 0 {
			d.FileName = files[len(files)-1]
		}
	}
	d.Located, d.Bookmark = located, step.Reached
	return d, true
}
